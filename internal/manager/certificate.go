package manager

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	applycorev1 "k8s.io/client-go/applyconfigurations/core/v1"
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
	caKey           = "ca.crt"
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
	logged := ""
	for {
		pause := certificatePoll
		err := c.sync(ctx)
		if err != nil {
			pause = time.Second
			if err.Error() != logged && !apierrors.IsConflict(err) && ctx.Err() == nil {
				klog.FromContext(ctx).Error(err, "Cannot keep the webhook's certificate")
			}
		}
		logged = fmt.Sprint(err)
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
	err := c.client.Get(ctx, client.ObjectKey{Namespace: c.namespace, Name: certificateSecret}, &secret)
	if apierrors.IsNotFound(err) && !c.external {
		err = c.recreate(ctx, &secret)
	}
	if err != nil {
		return err
	}
	if !c.external {
		if err := c.renew(ctx, &secret); err != nil {
			return err
		}
		if err := c.publishCABundle(ctx, secret.Data[caKey]); err != nil {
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

// recreate makes the deleted Secret anew, empty, as the chart does. It uses server-side apply, because RBAC can limit
// that create to one name, and because it does no harm when two replicas do it.
func (c *certificates) recreate(ctx context.Context, secret *corev1.Secret) error {
	webhooks, err := c.validatingWebhooks(ctx)
	if err != nil {
		return err
	}
	// With the labels and annotations of its release, Helm goes on owning it.
	maps.DeleteFunc(webhooks.Annotations, func(key, _ string) bool { return !strings.HasPrefix(key, "meta.helm.sh/") })
	empty := applycorev1.Secret(certificateSecret, c.namespace).
		WithLabels(webhooks.Labels).WithAnnotations(webhooks.Annotations)
	if err := c.client.Apply(ctx, empty, client.FieldOwner("willrun")); err != nil {
		return fmt.Errorf("the Secret %s is gone, and cannot be created: %w", certificateSecret, err)
	}
	klog.FromContext(ctx).Info("Created the certificate's Secret, which was gone")
	return c.client.Get(ctx, client.ObjectKey{Namespace: c.namespace, Name: certificateSecret}, secret)
}

// validatingWebhooks returns an empty configuration if an administrator has deleted it, to turn that webhook off.
func (c *certificates) validatingWebhooks(
	ctx context.Context,
) (*admissionregistrationv1.ValidatingWebhookConfiguration, error) {
	webhooks := &admissionregistrationv1.ValidatingWebhookConfiguration{}
	return webhooks, client.IgnoreNotFound(c.client.Get(ctx, client.ObjectKey{Name: webhookConfiguration}, webhooks))
}

func keyPair(secret *corev1.Secret) (tls.Certificate, error) {
	return tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey])
}

func (c *certificates) renew(ctx context.Context, secret *corev1.Secret) error {
	old, err := keyPair(secret)
	if err == nil && time.Until(old.Leaf.NotAfter) > renewBefore && old.Leaf.VerifyHostname(c.host) == nil &&
		len(secret.Data[caKey]) > 0 {
		return nil
	}
	// Other replicas serve the old certificate until their next poll, so it stays trusted.
	stillServed := secret.Data[corev1.TLSCertKey]
	if err != nil {
		stillServed, err = c.lastPublished(ctx)
		if err != nil {
			return err
		}
	}
	chain, key, err := cert.GenerateSelfSignedCertKey(c.host, nil, nil)
	if err != nil {
		return err
	}
	secret.Data = map[string][]byte{
		corev1.TLSCertKey: chain, corev1.TLSPrivateKeyKey: key, caKey: slices.Concat(chain, stillServed),
	}
	if err := c.client.Update(ctx, secret); err != nil {
		return err
	}
	klog.FromContext(ctx).Info("Made a new certificate", "host", c.host)
	return nil
}

// lastPublished returns the newest chain in the caBundle, for when the Secret has lost it. It is nil at first.
func (c *certificates) lastPublished(ctx context.Context) ([]byte, error) {
	configuration, err := c.validatingWebhooks(ctx)
	if err != nil || len(configuration.Webhooks) == 0 {
		return nil, err
	}
	const chainLength = 2
	// A bundle that does not parse has nothing to keep.
	trusted, _ := cert.ParseCertsPEM(configuration.Webhooks[0].ClientConfig.CABundle)
	return cert.EncodeCertificates(trusted[:min(len(trusted), chainLength)]...)
}

func (c *certificates) publishCABundle(ctx context.Context, bundle []byte) error {
	validating, err := c.validatingWebhooks(ctx)
	if err != nil {
		return err
	}
	var mutating admissionregistrationv1.MutatingWebhookConfiguration
	err = c.client.Get(ctx, client.ObjectKey{Name: webhookConfiguration}, &mutating)
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	changed := map[client.Object]bool{}
	set := func(owner client.Object, config *admissionregistrationv1.WebhookClientConfig) {
		if !bytes.Equal(config.CABundle, bundle) {
			config.CABundle = bundle
			changed[owner] = true
		}
	}
	for i := range validating.Webhooks {
		set(validating, &validating.Webhooks[i].ClientConfig)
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
