//! The `quadrille` command.

fn main() -> std::process::ExitCode {
    quadrille::Quadrille::new().run()
}
