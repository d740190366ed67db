//go:build integration

package manager_test

import (
	"bytes"
	"crypto/tls"
	"errors"
	"maps"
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
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/willrun/willrun/admission"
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
		{"create", "secrets", testbed.ManagerNamespace, "other", false},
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
	key := client.ObjectKey{Namespace: testbed.ManagerNamespace, Name: "willrun-manager"}
	must(t, bed.Client.Get(t.Context(), key, &deployment))
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: deployment.Namespace, Name: "manager"},
		Spec:       deployment.Spec.Template.Spec,
	}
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
	reset(t, "")
	f := newFixture(t, "rotated", 8)
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: testbed.ManagerNamespace, Name: "willrun-webhook"},
	}
	must(t, bed.Client.Get(t.Context(), client.ObjectKeyFromObject(secret), secret))
	old := slices.Clone(secret.Data[corev1.TLSCertKey])

	// A certificate that is about to end, as after most of a year.
	chain, key, err := cert.GenerateSelfSignedCertKeyWithOptions(cert.SelfSignedCertKeyOptions{
		Host: "127.0.0.1", MaxAge: 48 * time.Hour,
	})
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
	must(t, bed.Client.Get(t.Context(), client.ObjectKeyFromObject(secret), secret))
	must(t, bed.Client.Get(t.Context(), client.ObjectKey{Name: "willrun"}, &webhooks))
	renewed, trusted := secret.Data[corev1.TLSCertKey], webhooks.Webhooks[0].ClientConfig.CABundle
	if bytes.Equal(renewed, chain) || bytes.Equal(renewed, old) {
		t.Error("the certificate was not renewed")
	}
	if !bytes.Contains(trusted, renewed) || !bytes.Contains(trusted, chain) {
		t.Error("the API server must trust both the new certificate and the one before it")
	}
	f.awaitVerdict(newJob(f.name, "train", 1, 8), "runs")
}

func TestAMissingPermissionProvesNothing(t *testing.T) {
	reset(t, "webhook: {mode: DenyNever}, admissionCheck: {graceSeconds: 0}")
	f := newFixture(t, "blind", 8)
	restore := revoke(t, "nodes")
	restart(t)

	job := f.job("train", 1, 16)
	f.awaitVerdict(job, "unknown").expect(t, allowed, "nodes are not known")
	f.awaitEntry(f.submit(job), "Ready: .*nodes are not known")

	restore()
	f.awaitVerdict(f.job("again", 1, 16), "never").expect(t, denied, "")
}

// awaitProbe waits until the body at a path of a replica's probes matches.
func awaitProbe(t *testing.T, replica *testbed.Replica, path, pattern string) {
	t.Helper()
	until(t, path+" says "+pattern, func() error {
		// The error of a probe that fails repeats the body.
		body, _ := testbed.Fetch("http://" + replica.Probes + path)
		return matches(pattern, body)
	})
}

// relaunch is restart for a replica that may not become ready.
func relaunch(t *testing.T, flags ...string) *testbed.Replica {
	t.Helper()
	for _, replica := range manager.Replicas() {
		replica.Terminate()
	}
	replica, err := manager.LaunchReplica(flags...)
	must(t, err)
	return replica
}

func TestADeletedSecretHeals(t *testing.T) {
	reset(t, "")
	f := newFixture(t, "healed", 8)
	key := client.ObjectKey{Namespace: testbed.ManagerNamespace, Name: "willrun-webhook"}
	var before, after corev1.Secret
	must(t, bed.Client.Get(t.Context(), key, &before))
	must(t, bed.Client.Delete(t.Context(), &before))
	var webhooks admissionregistrationv1.ValidatingWebhookConfiguration
	until(t, "a running replica has made and published a new certificate", func() error {
		must(t, bed.Client.Get(t.Context(), client.ObjectKey{Name: "willrun"}, &webhooks))
		err := bed.Client.Get(t.Context(), key, &after)
		chain := after.Data[corev1.TLSCertKey]
		if err == nil && (len(chain) == 0 || !bytes.Contains(webhooks.Webhooks[0].ClientConfig.CABundle, chain)) {
			return errors.New("not yet")
		}
		return err
	})
	if !bytes.Contains(webhooks.Webhooks[0].ClientConfig.CABundle, before.Data[corev1.TLSCertKey]) {
		t.Error("the certificate that other replicas may still serve is not trusted")
	}
	if !maps.Equal(before.Labels, after.Labels) {
		t.Errorf("the labels were %v, and are %v", before.Labels, after.Labels)
	}

	// A replica that is not to make the certificate is not ready without one.
	manager.Replicas()[0].Terminate()
	must(t, bed.Client.Delete(t.Context(), &after))
	replica := relaunch(t, "--external-certificate")
	awaitProbe(t, replica, "/readyz/mirror", "^ok")
	awaitProbe(t, replica, "/readyz", `\[-\]certificate`)
	restart(t)
	f.awaitVerdict(newJob(f.name, "train", 1, 8), "runs")
}

func TestAReplicaThatCannotAnswerIsNotReady(t *testing.T) {
	reset(t, "")
	f := newFixture(t, "unready", 8)
	for resource, cause := range map[string]string{
		"admissionchecks":  "cannot list admissionchecks",
		"workloads":        "cannot list workloads",
		"workloads/status": "may not patch workloads/status",
	} {
		restore := revoke(t, resource)
		replica := relaunch(t)
		awaitProbe(t, replica, "/readyz/access", cause)
		awaitProbe(t, replica, "/readyz", `\[-\]access`)
		restore()
		awaitProbe(t, replica, "/readyz", "^ok")
	}

	// With all its rights, it can still be refused.
	apply(t, `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: no-answers}
spec:
  matchConstraints:
    resourceRules:
    - {apiGroups: [kueue.x-k8s.io], apiVersions: ["*"], operations: [UPDATE], resources: [workloads/status]}
    - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}
  validations: [{expression: 'request.userInfo.username != "%s" && object.metadata.name != "probe"'}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: no-answers}
spec: {policyName: no-answers, validationActions: [Deny]}`, managerUser)
	until(t, "the admission policy is in force", func() error {
		probe := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: f.name, Name: "probe"}}
		return matches("no-answers", send(t.Context(), bed.Credentials, dryRun(probe)).String())
	})
	job := f.submit(f.job("train", 1, 8))
	awaitProbe(t, manager.Replicas()[0], "/readyz", `\[-\]answers`)
	named := metav1.ObjectMeta{Name: "no-answers"}
	must(t, bed.Remove(t.Context(), &admissionregistrationv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named}))
	must(t, bed.Remove(t.Context(), &admissionregistrationv1.ValidatingAdmissionPolicy{ObjectMeta: named}))
	f.awaitPods(job, 1)
	awaitProbe(t, manager.Replicas()[0], "/readyz", "^ok")
}

func TestUninstallingReleasesTheQueues(t *testing.T) {
	reset(t, "")
	f, other := newFixture(t, "released", 8), newFixture(t, "shared", 8)
	addForeignCheck(t, "foreign", "example.com/foreign")
	other.setQueue([]string{checkName, "foreign"}, other.name)
	f.awaitPods(f.submit(f.job("before", 1, 1)), 1)
	for _, replica := range manager.Replicas() {
		replica.Terminate()
	}
	defer restart(t)
	job := f.submit(f.job("unanswered", 1, 1))
	f.awaitWorkload(job, "has quota", func(w *kueue.Workload) error {
		if !admission.HasReservation(w) {
			return errors.New("not yet")
		}
		return nil
	})
	var check kueue.AdmissionCheck
	must(t, bed.Client.Get(t.Context(), client.ObjectKey{Name: checkName}, &check))
	must(t, matches("willrun-manager uninstall", check.Status.Conditions[0].Message))

	must(t, manager.RunUninstallJob(t.Context()))
	f.awaitPods(job, 1)
	f.awaitPods(f.submit(f.job("after", 1, 1)), 1)
	var queue kueue.ClusterQueue
	must(t, bed.Client.Get(t.Context(), client.ObjectKey{Name: other.name}, &queue))
	if left := queue.Spec.AdmissionChecksStrategy.AdmissionChecks; len(left) != 1 || left[0].Name != "foreign" {
		t.Errorf("the other queue has the checks %v", left)
	}
	if may(t, managerUser, "patch", "kueue.x-k8s.io", "clusterqueues", "", "") {
		t.Error("the manager itself may change ClusterQueues")
	}
}
