//go:build integration

package manager_test

import (
	"bytes"
	"crypto/tls"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/willrun/willrun/internal/testing/testbed"
)

const managerUser = "system:serviceaccount:" + testbed.ManagerNamespace + ":willrun-manager"

func TestTheManagerReadsNoSecretButItsOwn(t *testing.T) {
	for _, c := range []struct {
		verb, resource, namespace, name string
		want                            bool
	}{
		{"get", "secrets", testbed.ManagerNamespace, "willrun-webhook", true},
		{"get", "secrets", testbed.ManagerNamespace, "other", false},
		{"list", "secrets", testbed.ManagerNamespace, "", false},
		{"create", "secrets", testbed.ManagerNamespace, "", false},
		{"get", "secrets", "default", "willrun-webhook", false},
		{"list", "configmaps", "", "", false},
		{"patch", "pods", "default", "", false},
	} {
		if may(t, managerUser, c.verb, "", c.resource, c.namespace, c.name) != c.want {
			t.Errorf("want %v of %+v", c.want, c)
		}
	}
}

func TestTheManagersPodMeetsRestrictedPodSecurity(t *testing.T) {
	var deployment appsv1.Deployment
	must(t, bed.Client.Get(t.Context(), client.ObjectKey{Namespace: testbed.ManagerNamespace, Name: "willrun-manager"}, &deployment))
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: deployment.Namespace, Name: "manager"}, Spec: deployment.Spec.Template.Spec}
	must(t, dryRun(pod)(t.Context(), bed.Client))
	pod.Spec.SecurityContext = nil
	if dryRun(pod)(t.Context(), bed.Client) == nil {
		t.Error("the namespace does not enforce restricted Pod Security")
	}
}

func logOf(t *testing.T, replica *testbed.Replica) string {
	log, err := os.ReadFile(filepath.Join(bed.Dir, replica.Name+".log"))
	must(t, err)
	return string(log)
}

func TestLogsAreJSONAndNoPermissionIsMissing(t *testing.T) {
	setPolicy(t, "")
	restart(t)
	replica := manager.Replicas()[0]
	for line := range strings.Lines(logOf(t, replica)) {
		if !jsontext.Value(line).IsValid() || strings.Contains(line, `"level":"ERROR"`) {
			t.Errorf("logged %s", line)
		}
	}
	_, err := testbed.Fetch("http://" + replica.Probes + "/healthz")
	must(t, errors.Join(err, leaderMetric("willrun_policy_mistakes 0")))
}

func TestTheCertificateIsReplacedAndTrustedAnew(t *testing.T) {
	begin(t, "")
	a := newArena(t, "rotated", 8)
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: testbed.ManagerNamespace, Name: "willrun-webhook"}}
	must(t, bed.Client.Get(t.Context(), client.ObjectKeyFromObject(secret), secret))
	old := slices.Clone(secret.Data[corev1.TLSCertKey])

	// A certificate that is about to end, as after most of a year.
	chain, key, err := cert.GenerateSelfSignedCertKeyWithOptions(cert.SelfSignedCertKeyOptions{Host: "127.0.0.1", MaxAge: 48 * time.Hour})
	must(t, err)
	secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey] = chain, key
	manager.Replicas()[0].Terminate()
	must(t, bed.Client.Update(t.Context(), secret))

	// One that cert-manager keeps is served as it is.
	external, err := manager.StartReplica(t.Context(), "--external-certificate")
	must(t, err)
	roots, err := cert.NewPoolFromBytes(chain)
	must(t, err)
	connection, err := tls.Dial("tcp", external.Webhook, &tls.Config{RootCAs: roots})
	must(t, err)
	connection.Close()

	restart(t)

	var webhooks admissionregistrationv1.ValidatingWebhookConfiguration
	must(t, errors.Join(bed.Client.Get(t.Context(), client.ObjectKeyFromObject(secret), secret), bed.Client.Get(t.Context(), client.ObjectKey{Name: "willrun"}, &webhooks)))
	renewed, trusted := secret.Data[corev1.TLSCertKey], webhooks.Webhooks[0].ClientConfig.CABundle
	if bytes.Equal(renewed, chain) || bytes.Equal(renewed, old) {
		t.Error("the certificate was not renewed")
	}
	if !bytes.Contains(trusted, renewed) || !bytes.Contains(trusted, chain) {
		t.Error("the API server must trust both the new certificate and the one before it")
	}
	a.awaitVerdict(newJob(a.name, "train", 1, 8), "runs")
}

func TestAMissingPermissionProvesNothing(t *testing.T) {
	begin(t, "webhook: {mode: DenyNever}, admissionCheck: {graceSeconds: 0}")
	a := newArena(t, "blind", 8)
	role := &rbacv1.ClusterRole{}
	must(t, bed.Client.Get(t.Context(), client.ObjectKey{Name: "willrun-manager"}, role))
	granted := role.DeepCopy().Rules
	for i := range role.Rules {
		role.Rules[i].Resources = slices.DeleteFunc(role.Rules[i].Resources, func(resource string) bool { return resource == "nodes" })
	}
	must(t, bed.Client.Update(t.Context(), role))
	restart(t)

	job := a.job("train", 1, 16)
	a.awaitVerdict(job, "unknown").expect(t, allowed, "nodes are not known")
	a.awaitEntry(a.submit(job), "Ready: .*nodes are not known")

	role.Rules = granted
	must(t, bed.Client.Update(t.Context(), role))
	a.awaitVerdict(a.job("again", 1, 16), "never").expect(t, denied, "")
}
