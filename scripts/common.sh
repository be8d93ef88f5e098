# shellcheck shell=bash
# Shared by the scripts, which source it from the repository's root.

# brisk follows the encoding/json of the toolchain that builds it, and these two
# differ: the newer one implements it on top of json/v2.
old_go=go1.26.8
new_go=go1.27.3

# Prints a GOTOOLCHAIN value for each supported release. The Go in use stands in
# for its own release, which saves a download and a build of the standard library.
toolchains() {
	local version
	for version in $old_go $new_go; do
		if [[ $(go env GOVERSION) == "${version%.*}".* ]]; then
			go env GOTOOLCHAIN
		else
			echo "$version"
		fi
	done
}

# Prints the folder of each module, leaving out those that the go command ignores.
modules() {
	find . \( -name '[._]?*' -o -name testdata \) -prune -o -name go.mod -exec dirname {} \; | sort
}

# Shows a command, then runs it. It may start with variable assignments.
run() {
	echo "+ $*"
	env "$@"
}
