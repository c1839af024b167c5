//! The `quadrille` command.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;

fn main() -> std::process::ExitCode {
    quadrille::Quadrille::new().run()
}
