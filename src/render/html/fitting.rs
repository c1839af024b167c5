//! The box around a display or a table, which keeps it within a narrow screen or a sheet of paper.

/// Anything narrower than this many ems fits a phone.
const ALWAYS_FITS: f32 = 15.0;
/// Widths are only estimates.
const MARGIN: f32 = 1.03;

/// The attributes of a box whose content cannot be broken to less than some ems. The style sheet
/// scales the content by `--width`, and the box scrolls if that is not enough.
pub fn fitting_box(least_width: f32) -> String {
    if least_width < ALWAYS_FITS {
        return " class=\"scroll\" tabindex=\"0\"".into();
    }
    format!(" class=\"scroll\" tabindex=\"0\" style=\"--width:{:.1}\"", least_width * MARGIN)
}
