// Package usage measures, from process 1 of a Linux process namespace, what all
// the other processes in it hold.
package usage
