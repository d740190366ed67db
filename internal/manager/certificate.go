package manager

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/cert"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Names that the chart gives.
const (
	certificateSecret    = "willrun-webhook"
	webhookConfiguration = "willrun"
)

const (
	// A certificate lasts a year.
	renewBefore = 90 * 24 * time.Hour
	// Reading by name, with no watch, needs no right to any other Secret or webhook.
	certificatePoll = 10 * time.Second
	trustKey        = "ca.crt"
)

// certificates keeps the serving certificate in a Secret, and the API server's trust in it. Every replica does so:
// the Secret's resourceVersion settles who renews.
type certificates struct {
	client          client.Client
	namespace, host string
	// external is set when something else fills the Secret and the webhooks' caBundle.
	external bool
	serving  atomic.Pointer[tls.Certificate]
}

var errNoCertificate = errors.New("there is no certificate yet")

func (c *certificates) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	if serving := c.serving.Load(); serving != nil {
		return serving, nil
	}
	return nil, errNoCertificate
}

func (c *certificates) ready(*http.Request) error {
	_, err := c.get(nil)
	return err
}

func (*certificates) NeedLeaderElection() bool { return false }

func (c *certificates) Start(ctx context.Context) error {
	for {
		pause := certificatePoll
		if err := c.sync(ctx); err != nil {
			pause = time.Second
			if !apierrors.IsConflict(err) && ctx.Err() == nil {
				klog.FromContext(ctx).Error(err, "Cannot keep the webhook's certificate")
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
	}
}

// sync serves a new certificate only after the API server has been told to trust it.
func (c *certificates) sync(ctx context.Context) error {
	var secret corev1.Secret
	if err := c.client.Get(ctx, client.ObjectKey{Namespace: c.namespace, Name: certificateSecret}, &secret); err != nil {
		return err
	}
	if !c.external {
		if err := c.renew(ctx, &secret); err != nil {
			return err
		}
		if err := c.trust(ctx, secret.Data[trustKey]); err != nil {
			return err
		}
	}
	pair, err := keyPair(&secret)
	if err != nil {
		return fmt.Errorf("reading the Secret %s: %w", certificateSecret, err)
	}
	c.serving.Store(&pair)
	return nil
}

func keyPair(secret *corev1.Secret) (tls.Certificate, error) {
	return tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
}

func (c *certificates) renew(ctx context.Context, secret *corev1.Secret) error {
	old, err := keyPair(secret)
	if err == nil && time.Until(old.Leaf.NotAfter) > renewBefore && old.Leaf.VerifyHostname(c.host) == nil && len(secret.Data[trustKey]) > 0 {
		return nil
	}
	var stillServed []byte
	if err == nil {
		stillServed = secret.Data[corev1.TLSCertKey]
	}
	chain, key, err := cert.GenerateSelfSignedCertKey(c.host, nil, nil)
	if err != nil {
		return err
	}
	// Other replicas go on with the old certificate until they next look, so it stays trusted.
	secret.Data = map[string][]byte{corev1.TLSCertKey: chain, corev1.TLSPrivateKeyKey: key, trustKey: slices.Concat(chain, stillServed)}
	if err := c.client.Update(ctx, secret); err != nil {
		return err
	}
	klog.FromContext(ctx).Info("Made a new certificate", "host", c.host)
	return nil
}

func (c *certificates) trust(ctx context.Context, bundle []byte) error {
	var validating admissionregistrationv1.ValidatingWebhookConfiguration
	var mutating admissionregistrationv1.MutatingWebhookConfiguration
	key := client.ObjectKey{Name: webhookConfiguration}
	// An administrator may have deleted either, to turn that webhook off.
	if err := errors.Join(client.IgnoreNotFound(c.client.Get(ctx, key, &validating)),
		client.IgnoreNotFound(c.client.Get(ctx, key, &mutating))); err != nil {
		return err
	}
	changed := map[client.Object]bool{}
	set := func(owner client.Object, config *admissionregistrationv1.WebhookClientConfig) {
		if !bytes.Equal(config.CABundle, bundle) {
			config.CABundle, changed[owner] = bundle, true
		}
	}
	for i := range validating.Webhooks {
		set(&validating, &validating.Webhooks[i].ClientConfig)
	}
	for i := range mutating.Webhooks {
		set(&mutating, &mutating.Webhooks[i].ClientConfig)
	}
	for configuration := range changed {
		if err := c.client.Update(ctx, configuration); err != nil {
			return err
		}
	}
	return nil
}
