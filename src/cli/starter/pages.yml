# Publishes the book on GitHub Pages. In the repository's settings:
#   - under Pages, choose "GitHub Actions" as the source;
#   - under Variables, set QUADRILLE_GIT to the Git address that you installed Quadrille from.
# Commit tests/snapshots too: `--locked` refuses a figure that has no snapshot.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - name: Install Quadrille
        env:
          QUADRILLE_GIT: ${{ vars.QUADRILLE_GIT }}
        run: cargo install --locked --git "${QUADRILLE_GIT:?set this repository variable}" quadrille
      - run: quadrille build --locked --deny-warnings
      - uses: actions/upload-pages-artifact@v3
        with:
          path: output
      - id: deployment
        uses: actions/deploy-pages@v4
