package testbed

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// Credentials let one user reach the API server.
type Credentials struct {
	Config     *rest.Config // Without a rate limit.
	Kubeconfig string       // The path of a file.
}

// User returns the credentials of a user, who has only the rights that the
// test binds to the name or to the groups.
func (b *Bed) User(name string, groups ...string) (Credentials, error) {
	cert, err := b.authority.sign(&x509.Certificate{
		Subject:     pkix.Name{CommonName: name, Organization: groups},
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	})
	if err != nil {
		return Credentials{}, err
	}
	return b.credentials(&clientcmdapi.AuthInfo{ClientCertificateData: cert, ClientKeyData: b.authority.keyPEM}, "")
}

// ServiceAccount returns the credentials of a ServiceAccount that exists.
func (b *Bed) ServiceAccount(ctx context.Context, namespace, name string) (Credentials, error) {
	request := &authenticationv1.TokenRequest{
		Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(24 * 60 * 60))},
	}
	request, err := b.Clientset.CoreV1().ServiceAccounts(namespace).CreateToken(ctx, name, request, metav1.CreateOptions{})
	if err != nil {
		return Credentials{}, err
	}
	return b.credentials(&clientcmdapi.AuthInfo{Token: request.Status.Token}, namespace)
}

func (b *Bed) credentials(user *clientcmdapi.AuthInfo, namespace string) (Credentials, error) {
	const name = "testbed"
	kubeconfig := clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: b.host, CertificateAuthorityData: b.CABundle}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: user},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name, Namespace: namespace}},
		CurrentContext: name,
	}
	path := filepath.Join(b.Dir, "kubeconfig-"+rand.Text()[:8])
	if err := clientcmd.WriteToFile(kubeconfig, path); err != nil {
		return Credentials{}, err
	}
	config, err := clientcmd.BuildConfigFromFlags("", path)
	if err != nil {
		return Credentials{}, err
	}
	config.QPS = -1
	return Credentials{Config: config, Kubeconfig: path}, nil
}

// An authority is one self-signed certificate and its key. They serve every
// server, and sign the users' certificates and the ServiceAccounts' tokens.
type authority struct {
	cert            *x509.Certificate
	key             *rsa.PrivateKey
	certPEM, keyPEM []byte
}

// newAuthority writes tls.crt and tls.key into dir. The names and the key's
// encoding are those that Kueue accepts without issuing a certificate of its own.
func newAuthority(dir string) (*authority, error) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return nil, err
	}
	a := &authority{
		key:    key,
		keyPEM: pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}),
		cert: &x509.Certificate{
			Subject:               pkix.Name{CommonName: "kueue-ca"},
			DNSNames:              []string{"localhost", "kueue-ca", "kueue-webhook-service.kueue-system.svc"},
			IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1)},
			KeyUsage:              x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature | x509.KeyUsageKeyEncipherment,
			IsCA:                  true,
			BasicConstraintsValid: true,
		},
	}
	if a.certPEM, err = a.sign(a.cert); err != nil {
		return nil, err
	}
	return a, errors.Join(
		os.Mkdir(dir, 0o700),
		os.WriteFile(filepath.Join(dir, "tls.crt"), a.certPEM, 0o600),
		os.WriteFile(filepath.Join(dir, "tls.key"), a.keyPEM, 0o600))
}

func (a *authority) sign(cert *x509.Certificate) ([]byte, error) {
	cert.NotBefore, cert.NotAfter = time.Now().Add(-time.Hour), time.Now().AddDate(10, 0, 0)
	der, err := x509.CreateCertificate(rand.Reader, cert, a.cert, a.key.Public(), a.key)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), err
}
