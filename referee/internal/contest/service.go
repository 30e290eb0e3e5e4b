// Package contest runs contests from their entries to their final tables.
package contest

// A Service is all of a server's contests.
type Service struct{}
