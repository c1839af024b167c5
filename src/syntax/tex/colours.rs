//! Colours as xcolor and CSS name them.

use super::tree::MathColour;

const CSS: &str = "aliceblue antiquewhite aqua aquamarine azure beige bisque blanchedalmond blue \
    blueviolet brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk \
    crimson cyan darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki \
    darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen \
    darkslateblue darkslategray darkturquoise darkviolet deeppink deepskyblue dimgray dodgerblue \
    firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green \
    greenyellow grey honeydew hotpink indianred indigo ivory khaki lavender lavenderblush \
    lawngreen lemonchiffon lightblue lightcoral lightcyan lightgoldenrodyellow lightgray \
    lightgreen lightgrey lightpink lightsalmon lightseagreen lightskyblue lightslategray \
    lightsteelblue lightyellow lime limegreen linen magenta maroon mediumaquamarine mediumblue \
    mediumorchid mediumpurple mediumseagreen mediumslateblue mediumspringgreen mediumturquoise \
    mediumvioletred midnightblue mintcream mistyrose moccasin navajowhite navy oldlace olive \
    olivedrab orange orangered orchid palegoldenrod palegreen paleturquoise palevioletred \
    papayawhip peachpuff peru pink plum powderblue purple rebeccapurple red rosybrown royalblue \
    saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue slateblue slategray \
    snow springgreen steelblue tan teal thistle tomato transparent turquoise violet wheat white \
    whitesmoke yellow yellowgreen";

/// The colours of xcolor's `dvipsnames`, and then those that it always has, which can be mixed.
const XCOLOR: &str = "Apricot FBB982 Aquamarine 00B5BE Bittersweet C04F17 Blue 2D2F92 \
    BlueGreen 00B3B8 BlueViolet 473992 BrickRed B6321C Brown 792500 BurntOrange F7921D \
    CadetBlue 74729A CarnationPink F282B4 Cerulean 00A2E3 CornflowerBlue 41B0E4 Cyan 00AEEF \
    Dandelion FDBC42 DarkOrchid A4538A Emerald 00A99D ForestGreen 009B55 Fuchsia 8C368C \
    Goldenrod FFDF42 Gray 949698 Green 00A64F GreenYellow DFE674 JungleGreen 00A99A \
    Lavender F49EC4 LimeGreen 8DC73E Magenta EC008C Mahogany A9341F Maroon AF3235 Melon F89E7B \
    MidnightBlue 006795 Mulberry A93C93 NavyBlue 006EB8 OliveGreen 3C8031 Orange F58137 \
    OrangeRed ED135A Orchid AF72B0 Peach F7965A Periwinkle 7977B8 PineGreen 008B72 Plum 92268F \
    ProcessBlue 00B0F0 Purple 99479B RawSienna 974006 Red ED1B23 RedOrange F26035 \
    RedViolet A1246B Rhodamine EF559F RoyalBlue 0071BC RoyalPurple 613F99 RubineRed ED017D \
    Salmon F69289 SeaGreen 3FBC9D Sepia 671800 SkyBlue 46C5DD SpringGreen C6DC67 Tan DA9D76 \
    TealBlue 00AEB3 Thistle D883B7 Turquoise 00B4CE Violet 58429B VioletRed EF58A0 \
    WildStrawberry EE2967 Yellow FFF200 YellowGreen 98CC70 YellowOrange FAA21A \
    black 000000 blue 0000FF brown BF8040 cyan 00AEEF darkgray 404040 gray 808080 green 008000 \
    lightgray BFBFBF lime BFFF00 magenta EC008C olive 808000 orange FF8000 pink FFBFBF \
    purple BF0040 red FF0000 teal 008080 violet 800080 white FFFFFF yellow FFF200";

/// A name, `#rgb`, `#rrggbb`, or a mixture such as `red!30` or `red!30!blue`.
pub fn named(name: &str) -> Option<MathColour> {
    if name.eq_ignore_ascii_case("black") {
        return Some(MathColour::Ink);
    }

    let css = || CSS.split(' ').find(|known| known.eq_ignore_ascii_case(name));
    let rgb = mixture(name).or_else(|| hexadecimal(name.strip_prefix('#').unwrap_or(name)));
    rgb.map(MathColour::Rgb).or_else(|| css().map(MathColour::Named))
}

/// A colour in one of xcolor's models, as in `\color[rgb]{1, 0, 0}`.
pub fn in_model(model: &str, values: &str) -> Option<MathColour> {
    if model == "HTML" {
        return hexadecimal(values).map(MathColour::Rgb);
    }
    if model == "named" {
        return named(values);
    }

    let full = if model == "RGB" { 255.0 } else { 1.0 };
    let share = |value: &str| Some(value.trim().parse::<f32>().ok()? / full);
    let shares: Vec<f32> = values.split(',').map(share).collect::<Option<_>>()?;
    if !shares.iter().all(|share| (0.0..=1.0).contains(share)) {
        return None;
    }

    let rgb = match (model, shares.as_slice()) {
        ("rgb" | "RGB", &[red, green, blue]) => [red, green, blue],
        ("gray", &[grey]) => [grey; 3],
        ("cmyk", &[c, m, y, black]) => [c, m, y].map(|ink| (1.0 - ink) * (1.0 - black)),
        _ => return None,
    };
    Some(MathColour::Rgb(rgb.map(|share| (share * 255.0).round() as u8)))
}

fn mixture(written: &str) -> Option<[u8; 3]> {
    let mut parts = written.split('!');
    let mut colour = of_xcolor(parts.next()?)?;

    while let Some(percentage) = parts.next() {
        let share = u32::from(percentage.parse::<u8>().ok().filter(|&share| share <= 100)?);
        let other = of_xcolor(parts.next().unwrap_or("white"))?;
        for (own, other) in colour.iter_mut().zip(other) {
            *own = ((u32::from(*own) * share + u32::from(other) * (100 - share)) / 100) as u8;
        }
    }
    Some(colour)
}

fn of_xcolor(name: &str) -> Option<[u8; 3]> {
    hexadecimal(XCOLOR.split(' ').skip_while(|word| *word != name).nth(1)?)
}

fn hexadecimal(digits: &str) -> Option<[u8; 3]> {
    let values = digits.chars().map(|digit| Some(digit.to_digit(16)? as u8));
    match values.collect::<Option<Vec<u8>>>()?[..] {
        [red, green, blue] => Some([red * 17, green * 17, blue * 17]),
        [a, b, c, d, e, f] => Some([a * 16 + b, c * 16 + d, e * 16 + f]),
        _ => None,
    }
}
