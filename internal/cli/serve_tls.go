package cli

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"
)

// certificateFiles is a certificate that is read again when its files change, so that renewing it ends no room.
type certificateFiles struct {
	paths [2]string // of the certificate and its key
	log   *slog.Logger

	mu       sync.Mutex
	modified [2]time.Time
	current  *tls.Certificate
}

// watchCertificate returns a TLS configuration that serves the certificate in two files, or nil if none is named.
func watchCertificate(certificate, key string, log *slog.Logger) (*tls.Config, error) {
	if certificate == "" {
		return nil, nil
	}
	files := &certificateFiles{paths: [2]string{certificate, key}, log: log}
	files.haveChanged()
	return &tls.Config{GetCertificate: files.get}, files.load()
}

func (f *certificateFiles) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.haveChanged() {
		if err := f.load(); err != nil { // one of the two may not be written yet
			f.log.Warn("the old certificate stays", "error", err)
		}
	}
	return f.current, nil
}

func (f *certificateFiles) haveChanged() (changed bool) {
	for i, path := range f.paths {
		if info, err := os.Stat(path); err == nil && !info.ModTime().Equal(f.modified[i]) {
			f.modified[i], changed = info.ModTime(), true
		}
	}
	return changed
}

func (f *certificateFiles) load() error {
	var texts [2]string
	for i, path := range f.paths {
		var err error
		if texts[i], err = readShortText(path); err != nil {
			return err
		}
	}
	pair, err := tls.X509KeyPair([]byte(texts[0]), []byte(texts[1]))
	if err != nil {
		return fmt.Errorf("%s and %s: %w", f.paths[0], f.paths[1], err)
	}
	f.current = &pair
	return nil
}
