#!/bin/sh
# Installs the site generators that tests/sites/test_generators.py compares blogkin with.
#   tests/sites/install-generators.sh FOLDER [hugo] [pelican] [jekyll] [node] [quarto]
#   PATH="FOLDER/bin:$PATH" pytest tests/sites
# "node" is Eleventy, Hexo and Astro. Hugo and Quarto need micromamba; Jekyll needs apt and root.
# For Zola, put a release from its own site on PATH.
set -eu
mkdir -p "${1:?name a folder to install into}/bin"
into=$(cd "$1" && pwd)
shift
[ $# -gt 0 ] || set -- hugo pelican jekyll node quarto

for tool in "$@"; do
  case $tool in
    hugo)
      micromamba create -qy -p "$into/hugo" -c conda-forge hugo
      ln -sf "$into/hugo/bin/hugo" "$into/bin/"
      ;;
    pelican)
      python3 -m venv "$into/pelican"
      "$into/pelican/bin/pip" install -q "pelican[markdown]>=4.11,<5"
      ln -sf "$into/pelican/bin/pelican" "$into/bin/"
      ;;
    jekyll)
      command -v jekyll >/dev/null || apt-get install -qy --no-install-recommends jekyll
      ;;
    node)
      npm install --silent --no-audit --no-fund --prefix "$into/node" \
        @11ty/eleventy@3 hexo@7 hexo-renderer-marked astro@5
      for program in eleventy hexo astro; do
        ln -sf "$into/node/node_modules/.bin/$program" "$into/bin/"
      done
      ;;
    quarto)
      micromamba create -qy -p "$into/quarto" -c conda-forge quarto
      # This build finds its parts through variables that activation sets.
      printf '#!/bin/sh\nexec micromamba run -p "%s" "%s/bin/quarto" "$@"\n' \
        "$into/quarto" "$into/quarto" >"$into/bin/quarto"
      chmod +x "$into/bin/quarto"
      ;;
    *)
      echo "$tool is not one of hugo, pelican, jekyll, node and quarto." >&2
      exit 2
      ;;
  esac
done
