# shellcheck shell=bash
# Shared by the scripts, which source it from the repository's root.

root_module=github.com/brisk-go/brisk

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

# Has the go command fetch brisk from a new repository in the folder $2, whose main is the commit $1.
serve_commit() {
	git init -q --bare -b main "$2/brisk.git"
	git push -q "$2/brisk.git" "$1:refs/heads/main" --follow-tags
	export GOPRIVATE=$root_module GIT_ALLOW_PROTOCOL=file
	export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$2/brisk.git.insteadOf" GIT_CONFIG_VALUE_0=https://$root_module
}

# Shows a command, then runs it. It may start with variable assignments.
run() {
	echo "+ $*"
	env "$@"
}
