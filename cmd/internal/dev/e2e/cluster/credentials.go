package cluster

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"
)

const kubeconfigFormat = `apiVersion: v1
kind: Config
current-context: test
clusters: [{name: test, cluster: {server: %q, certificate-authority: %q}}]
contexts: [{name: test, context: {cluster: test, user: test, namespace: %q}}]
users: [{name: test, user: {token: %q}}]
`

// KeyFile is the key of CAFile. A webhook on loopback can serve with the same pair.
func (c *Cluster) KeyFile() string { return c.path("tls.key") }

// TokenFor issues a token for a ServiceAccount that exists.
func (c *Cluster) TokenFor(ctx context.Context, namespace, account string) (string, error) {
	var reply struct{ Status struct{ Token string } }
	path := "/api/v1/namespaces/" + namespace + "/serviceaccounts/" + account + "/token"
	err := c.Do(ctx, http.MethodPost, path, map[string]any{"spec": map[string]any{}}, &reply)
	return reply.Status.Token, err
}

// KubeconfigFor writes a kubeconfig that acts as a ServiceAccount, in its namespace, and returns its path.
func (c *Cluster) KubeconfigFor(ctx context.Context, namespace, account string) (string, error) {
	token, err := c.TokenFor(ctx, namespace, account)
	if err != nil {
		return "", err
	}
	path := c.path(namespace + "_" + account + ".kubeconfig")
	return path, c.writeKubeconfig(path, namespace, token)
}

func (c *Cluster) writeKubeconfig(path, namespace, token string) error {
	return os.WriteFile(path, fmt.Appendf(nil, kubeconfigFormat, c.URL, c.CAFile, namespace, token), 0o600)
}

func (c *Cluster) writeCredentials() error {
	c.CAFile, c.Kubeconfig = c.path("tls.crt"), c.path("admin.kubeconfig")
	certificate, key, err := loopbackCertificate()
	if err != nil {
		return err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	c.client = &http.Client{Transport: &http.Transport{
		TLSClientConfig:   &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12},
		ForceAttemptHTTP2: true,
	}}
	return errors.Join(
		os.WriteFile(c.CAFile, certificate, 0o600),
		os.WriteFile(c.KeyFile(), key, 0o600),
		os.WriteFile(c.path("accounts.key"), key, 0o600),
		os.WriteFile(c.path("tokens.csv"), []byte(c.token+",admin,admin,system:masters\n"), 0o600),
		c.writeKubeconfig(c.Kubeconfig, "default", c.token),
	)
}

// loopbackCertificate makes a self-signed certificate for 127.0.0.1 and its key, both in PEM.
func loopbackCertificate() (certificate, key []byte, err error) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	template := &x509.Certificate{
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
		DNSNames: []string{"localhost"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	template.Subject.CommonName = "scopecheck test cluster"
	signed, err := x509.CreateCertificate(rand.Reader, template, template, &private.PublicKey, private)
	if err != nil {
		return nil, nil, err
	}
	encoded, err := x509.MarshalECPrivateKey(private)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}),
		pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: encoded}), err
}
