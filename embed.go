// Package seabattle carries the files that the command hands out to bot authors.
// It lies here because embedding cannot reach above a package's folder.
package seabattle

import "embed"

// Files holds the examples, the kits and the protocol under their names in the
// repository. The patterns are narrow, so that what an example builds in place
// stays out.
//
//go:embed examples/*/bot.toml examples/*/README.md examples/*/.gitignore
//go:embed examples/go/*.go examples/python/*.py examples/stdio/*.py
//go:embed examples/javascript/*.js examples/javascript/package*.json
//go:embed examples/cpp/*.cc examples/java/*.java examples/*/Makefile
//go:embed botkit/kits/python/seabattle/*.py botkit/kits/python/seabattle/v1/*.py botkit/kits/python/seabattle/v1/*.pyi
//go:embed botkit/kits/javascript/seabattle/*.js botkit/kits/cpp/seabattle botkit/kits/java/seabattle
//go:embed botkit/*.go botkit/client botkit/internal botkit/strategy referee/rules/*.go referee/wire/*.go proto/seabattle
//go:embed go.mod go.sum LICENSE
var Files embed.FS
