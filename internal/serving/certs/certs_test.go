package certs_test

import (
	"crypto/tls"
	"crypto/x509"
	"regexp"
	"testing"
	"time"

	"github.com/heftsim/heft/internal/serving/certs"
)

func TestACertificateVouchesForItsHostsAlone(t *testing.T) {
	c, err := certs.SelfSigned(time.Hour, "localhost", "127.0.0.1", "::1")
	if err != nil {
		t.Fatal(err)
	}
	for host, want := range map[string]bool{"localhost": true, "127.0.0.1": true, "::1": true, "other.test": false} {
		if _, err := c.Leaf.Verify(x509.VerifyOptions{DNSName: host, Roots: certs.Pool(c)}); (err == nil) != want {
			t.Errorf("%s: %v", host, err)
		}
	}
	later := x509.VerifyOptions{DNSName: "localhost", Roots: certs.Pool(c), CurrentTime: time.Now().Add(2 * time.Hour)}
	if _, err := c.Leaf.Verify(later); err == nil {
		t.Error("it does not expire")
	}
}

func TestPEMIsReadBack(t *testing.T) {
	c, err := certs.SelfSigned(time.Hour, "localhost")
	if err != nil {
		t.Fatal(err)
	}
	certificate, key, err := certs.PEM(c)
	if err != nil {
		t.Fatal(err)
	}
	back, err := tls.X509KeyPair(certificate, key)
	if err != nil {
		t.Fatal(err)
	}
	got := certs.Fingerprint(back)
	if got != certs.Fingerprint(c) || !regexp.MustCompile(`^([0-9A-F]{2}:){31}[0-9A-F]{2}$`).MatchString(got) {
		t.Errorf("fingerprint %s, want %s", got, certs.Fingerprint(c))
	}
}
