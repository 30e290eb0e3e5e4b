package cli

import "runtime/debug"

// buildVersion is what the go tool stamped on this binary: a tag, a
// pseudo-version that names the commit, or "(devel)".
func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
