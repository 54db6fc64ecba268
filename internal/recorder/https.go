package recorder

import (
	"bufio"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/heftsim/heft/internal/serving/certs"
)

// secure puts TLS on a listener, with a new certificate.
func secure(plain net.Listener, hosts []string) (_ net.Listener, fingerprint string, err error) {
	certificate, err := certs.SelfSigned(7*24*time.Hour, hosts...)
	if err != nil {
		return nil, "", err
	}
	return tls.NewListener(redirector{plain}, &tls.Config{Certificates: []tls.Certificate{certificate}}), certs.Fingerprint(certificate), nil
}

// redirector sends plain HTTP on to HTTPS at the same address. Typing in a headset
// is slow, so people leave out the https://, and for such an address a browser tries HTTP.
type redirector struct{ net.Listener }

func (r redirector) Accept() (net.Conn, error) {
	conn, err := r.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &redirectingConn{Conn: conn}, nil
}

// redirectingConn looks at its first byte when TLS asks for it, so under the handshake's deadline.
type redirectingConn struct {
	net.Conn
	in *bufio.Reader
}

func (c *redirectingConn) Read(p []byte) (int, error) {
	if c.in == nil {
		c.in = bufio.NewReader(c.Conn)
		if first, err := c.in.Peek(1); err != nil {
			return 0, err
		} else if first[0] == http.MethodGet[0] { // a handshake starts with 22
			return 0, c.redirect()
		}
	}
	return c.in.Read(p)
}

// redirect returns the error that ends the connection.
func (c *redirectingConn) redirect() error {
	request, err := http.ReadRequest(bufio.NewReader(io.LimitReader(c.in, http.DefaultMaxHeaderBytes)))
	if err != nil {
		return err
	}
	response := http.Response{
		StatusCode: http.StatusTemporaryRedirect, ProtoMajor: 1, ProtoMinor: 1, Close: true,
		Header: http.Header{"Location": {"https://" + request.Host + "/"}},
	}
	if err := response.Write(c.Conn); err != nil {
		return err
	}
	return io.EOF
}
