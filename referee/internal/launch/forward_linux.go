package launch

import (
	"io"
	"net"
)

// maxForwarded bounds the connections that one program can hold to the caller.
const maxForwarded = 16

// forward joins each connection to the unix socket at path. One past the bound
// waits until another closes.
func forward(listener net.Listener, path string) {
	slots := make(chan struct{}, maxForwarded)
	for {
		slots <- struct{}{}
		inside, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer func() { <-slots }()
			join(inside, path)
		}()
	}
}

func join(inside net.Conn, path string) {
	defer inside.Close()
	outside, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: path})
	if err != nil {
		return
	}
	defer outside.Close()
	go func() {
		relay(outside, inside)
		_ = outside.CloseWrite()
	}()
	relay(inside, outside)
}

// relay copies with plain reads and writes, which for small messages cost less
// than the splicing that io.Copy would choose.
func relay(to io.Writer, from io.Reader) {
	_, _ = io.Copy(struct{ io.Writer }{to}, struct{ io.Reader }{from})
}
