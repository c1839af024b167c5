# Publishes the book on GitHub Pages. In the repository's settings:
#   - under Pages, choose "GitHub Actions" as the source;
#   - under Variables, set QUADRILLE_GIT to the Git address that you installed Quadrille from,
#     and QUADRILLE_REV to its commit. Only a new commit compiles Quadrille again.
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
    env:
      QUADRILLE_GIT: ${{ vars.QUADRILLE_GIT }}
      QUADRILLE_REV: ${{ vars.QUADRILLE_REV }}
    steps:
      - uses: actions/checkout@v7
      - id: cache
        uses: actions/cache@v6
        with:
          path: ~/.cargo/bin/quadrille
          key: quadrille-${{ runner.os }}-${{ runner.arch }}-${{ vars.QUADRILLE_REV }}
      - name: Install Quadrille
        if: steps.cache.outputs.cache-hit != 'true'
        run: >
          cargo install --locked quadrille
          --git "${QUADRILLE_GIT:?set this repository variable}"
          --rev "${QUADRILLE_REV:?set this repository variable}"
      - run: quadrille build --locked --deny-warnings
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output
      - id: deployment
        uses: actions/deploy-pages@v5
