package cli

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heftsim/heft/internal/text/charset"
	"github.com/heftsim/heft/server/client"
)

// Secrets come from files or the environment, since anyone on a machine can read a command line.
const (
	secretVariable = "HEFT_SECRET"
	tokenVariable  = "HEFT_TOKEN"
)

// dialFlags holds the flags that the commands that connect to a server share.
type dialFlags struct{ tokenFile, caFile string }

func (f *dialFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.tokenFile, "token-file", "", "the `FILE` with the join token (default $"+tokenVariable+")")
	cmd.Flags().StringVar(&f.caFile, "ca", "", "trust the certificates in this PEM `FILE`, and not the system's")
}

func (f *dialFlags) options() (client.Options, error) {
	token, _, err := readSecret(f.tokenFile, tokenVariable)
	options := client.Options{Token: strings.TrimSpace(token)}
	if err != nil || f.caFile == "" {
		return options, err
	}
	text, err := readShortText(f.caFile)
	if err != nil {
		return options, err
	}
	options.TLS = &tls.Config{RootCAs: x509.NewCertPool()}
	if !options.TLS.RootCAs.AppendCertsFromPEM([]byte(text)) {
		return options, fmt.Errorf("%s: there is no PEM certificate in it", f.caFile)
	}
	return options, nil
}

// readSecret reads a file or, without one, an environment variable. The source names which, or is "" for neither.
func readSecret(file, variable string) (text, source string, err error) {
	if file != "" {
		text, err = readShortText(file)
		return text, file, err
	}
	if text, set := os.LookupEnv(variable); set {
		return text, "$" + variable, nil
	}
	return "", "", nil
}

// readShortText reads a key or the like. PowerShell's > writes UTF-16, with a byte order mark.
func readShortText(path string) (string, error) {
	const limit = 1 << 20
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // it was only read
	text, err := io.ReadAll(io.LimitReader(charset.NewReader(file), limit+1))
	if len(text) > limit {
		err = fmt.Errorf("%s: over 1 MiB is too long for a key or a certificate", path)
	}
	return string(text), err
}
