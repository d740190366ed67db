//go:build integration

package live_test

import (
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	admissionapi "k8s.io/api/admission/v1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// siteWebhook drops a pod's node selector. It denies the pods of a Job called denied, and quotes their token.
type siteWebhook struct{ calls, realCalls atomic.Int64 }

func (s *siteWebhook) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var review admissionapi.AdmissionReview
	var pod corev1.Pod
	if json.NewDecoder(r.Body).Decode(&review) != nil || json.Unmarshal(review.Request.Object.Raw, &pod) != nil {
		http.Error(w, "no review", http.StatusBadRequest)
		return
	}
	s.calls.Add(1)
	if !*review.Request.DryRun {
		s.realCalls.Add(1)
	}
	review.Response = &admissionapi.AdmissionResponse{UID: review.Request.UID, Allowed: true}
	if pod.Labels[batchv1.JobNameLabel] == "denied" {
		review.Response.Allowed = false
		review.Response.Result = &metav1.Status{Message: "expired token " + pod.Spec.Containers[0].Env[0].Value}
	} else if pod.Spec.NodeSelector != nil {
		review.Response.PatchType = new(admissionapi.PatchTypeJSONPatch)
		review.Response.Patch = []byte(`[{"op": "remove", "path": "/spec/nodeSelector"}]`)
	}
	_ = json.NewEncoder(w).Encode(review) // The API server reports a failure.
}

func installWebhook(t *testing.T, handler http.Handler) *httptest.Server {
	server := httptest.NewTLSServer(handler)
	t.Cleanup(server.Close)
	configuration := &admissionv1.MutatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: "site"},
		Webhooks: []admissionv1.MutatingWebhook{{
			Name: "site.example.com", AdmissionReviewVersions: []string{"v1"},
			SideEffects:       new(admissionv1.SideEffectClassNone),
			NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: "ml"}},
			ClientConfig: admissionv1.WebhookClientConfig{
				URL:      &server.URL,
				CABundle: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
			},
			Rules: []admissionv1.RuleWithOperations{{
				Operations: []admissionv1.OperationType{admissionv1.Create},
				Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods"}},
			}},
		}},
	}
	must(t, bed.Client.Create(t.Context(), configuration))
	return server
}

func TestADryRunSettlesAClosedWebhook(t *testing.T) {
	setUp(t)
	hook := &siteWebhook{}
	server := installWebhook(t, hook)
	defer func() {
		site := &admissionv1.MutatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: "site"}}
		must(t, bed.Client.Delete(t.Context(), site))
	}()
	withField := func(manifest, field string) string {
		return strings.Replace(manifest, "restartPolicy: Never", "restartPolicy: Never\n      "+field, 1)
	}
	lost := withField(job("ml", "lost", "", 1, 1), "nodeSelector: {pool: gone}")
	dryRun := func(input string, args ...string) result {
		return as(bed.Credentials, input, append([]string{"check", "-", "--live", "--dry-run"}, args...)...)
	}

	must(t, as(bed.Credentials, lost, "check", "-", "--live").lacks("lost: unknown", "--live --dry-run"))
	if hook.calls.Load() > 0 {
		t.Error("the webhook was called without --dry-run")
	}
	eventually(t, "the webhook acts", func() error { return dryRun(lost).lacks("lost: runs") })
	for input, want := range map[string][]string{
		job("ml", "denied", "", 1, 1):     {"denied: invalid", "dry-run-refused", "expired token ***"},
		job("ml", "queued", "gpus", 1, 1): {"queued: runs"},
		job("ml", "huge", "", 1, 16):      {"huge: never"},
		// The server does not have the account yet.
		withField(job("ml", "early", "", 1, 1), "serviceAccountName: fresh") +
			"---\n{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: ml, name: fresh}}": {
			"early: runs", "the dry run does not settle its pods",
		},
		// This is an update.
		job("other", "moonshot", "gpus", 2, 4): {"moonshot: invalid", "dry-run-refused"},
	} {
		got := dryRun(input)
		must(t, got.lacks(want...))
		if strings.Contains(got.out, "token hunter2") {
			t.Errorf("the output has a secret:\n%s", got.out)
		}
	}
	viewer := as(member(t), job("ml", "viewed", "", 1, 1), "check", "-", "--live", "--dry-run", "-o", "json")
	must(t, viewer.lacks("dry-run-not-used", "no permission to create"))
	server.Close()
	must(t, dryRun(lost).lacks("lost: unknown", "the dry run failed"))

	var jobs batchv1.JobList
	must(t, bed.Client.List(t.Context(), &jobs, client.InNamespace("ml")))
	if len(jobs.Items) > 0 || hook.realCalls.Load() > 0 {
		t.Errorf("%d Jobs were stored, and %d requests were no dry run", len(jobs.Items), hook.realCalls.Load())
	}
}

const gpuCap = `
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: other, name: caps}, data: {gpus: "2", owner: hunter2}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: cap}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints:
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ml}}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  validations:
  - expression: object.spec.containers.all(c, int(c.resources.limits['nvidia.com/gpu']) <= int(params.data.gpus))
    messageExpression: "'too many for ' + object.spec.containers[0].env[0].value"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: cap}
spec:
  policyName: cap
  validationActions: [Deny]
  paramRef: {namespace: other, name: caps, parameterNotFoundAction: Deny}
`

func TestAPolicysParametersAreReadFromAnotherNamespace(t *testing.T) {
	setUp(t)
	apply(t, gpuCap)
	defer func() {
		name := metav1.ObjectMeta{Name: "cap"}
		must(t, bed.Client.Delete(t.Context(), &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: name}))
		must(t, bed.Client.Delete(t.Context(), &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: name}))
	}()
	path := filepath.Join(t.TempDir(), "ml.yaml")
	as(bed.Credentials, "", "snapshot", "-n", "ml", path)
	saved, err := os.ReadFile(path)
	must(t, err)
	input := job("ml", "small", "", 1, 2) + "---" + job("ml", "large", "", 1, 4)
	for _, got := range []result{
		as(bed.Credentials, input, "check", "-", "--live", "-o", "json"),
		willrun(input, "check", "-", "--cluster", path, "-o", "json"),
	} {
		if verdicts := got.verdicts(t); verdicts != "small runs, large invalid" {
			t.Errorf("the verdicts are %s:\n%s", verdicts, got.out)
		}
		if strings.Contains(got.out+string(saved), "hunter2") {
			t.Error("the output or the snapshot has a secret")
		}
	}
}
