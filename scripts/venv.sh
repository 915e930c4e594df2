# Sourced by scripts/run and scripts/test, after they set $root. It writes only to stderr.

fail() {
    echo "$1" >&2
    exit 2
}

find_python() {
    for candidate in "${PYTHON:-python3}" python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            python=$candidate
            return
        fi
    done
    fail "Python 3.11 or later is needed. Install it, or set PYTHON to its path."
}

# A stamp is written last and names the checkout, so a half-made or moved environment has no valid one.
stamp() {
    printf '%s\n' "$root"
    cat "$root/pyproject.toml"
}

# Only a folder that these scripts made is ever cleared or installed into. They mark it before anything else.
is_ours() {
    [ -f "$1/.made" ] && [ ! -L "$1" ]
}

choose_venv() {
    for venv in "$root/.venv" "$root/.venv-optimal"; do
        if is_ours "$venv" || { [ ! -e "$venv" ] && [ ! -L "$venv" ]; }; then
            return
        fi
    done
    fail "$root/.venv and $venv are both yours, and were left alone. Move one of them, then run this again."
}

make_venv() {
    find_python
    echo "Making $venv" >&2
    [ "$venv" = "$root/.venv" ] || echo "$root/.venv is yours, and is left alone." >&2
    mkdir -p "$venv"
    : >"$venv/.made"
    find "$venv" -mindepth 1 -maxdepth 1 ! -name .made -exec rm -rf {} +
    "$python" -m venv "$venv" >&2 </dev/null ||
        fail "Python could not make a virtual environment. On Debian or Ubuntu: apt install python3-venv"
    printf '%s\n' "$root" >"$venv/.made"
}

# ensure_venv run|dev: set $venv, and leave it with the package and its runtime, or also its development, dependencies.
ensure_venv() {
    choose_venv
    if [ ! -x "$venv/bin/python" ] || [ "$(cat "$venv/.made")" != "$root" ]; then
        make_venv
    elif [ -x "$venv/bin/optimal" ] && [ "$(cat "$venv/.installed-$1" 2>/dev/null)" = "$(stamp)" ]; then
        return
    elif ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        make_venv
    fi
    if [ "$1" = dev ]; then target='.[dev]'; else target=.; fi
    echo "Installing optimal and its dependencies (once; this takes a minute)" >&2
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$target") \
        >&2 </dev/null || fail "The install failed. Fix what pip reports above, then run this again."
    # pip compiles every package but an editable one, and PYTHONDONTWRITEBYTECODE would leave it that way.
    "$venv/bin/python" -m compileall -q "$root/optimal" >&2 || true
    stamp >"$venv/.installed-run"
    stamp >"$venv/.installed-$1"
}
