// Package hosting takes bots' source code, and has it built and played in sandboxes.
package hosting

// A Service is a server's hosted bots.
type Service struct{}
