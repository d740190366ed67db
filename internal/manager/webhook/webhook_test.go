package webhook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	admissionv1 "k8s.io/api/admission/v1"
	utilnet "k8s.io/apimachinery/pkg/util/net"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manager/mirror"
)

// sample returns the review of a new Job, as an API server sends it.
func sample(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/review.json")
	review := jsontext.Value(data)
	if err := errors.Join(err, review.Compact()); err != nil {
		t.Fatal(err)
	}
	return review
}

func post(t testing.TB, handler http.Handler, body []byte) *response {
	t.Helper()
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, "/?timeout=3s", bytes.NewReader(body)))
	var review admissionv1.AdmissionReview
	if err := json.Unmarshal(recorder.Body.Bytes(), &review); err != nil || review.Response.UID == "" {
		t.Fatalf("the answer is %s", recorder.Body)
	}
	return review.Response
}

// emptyCluster has no nodes, and a policy that denies what can never start.
type emptyCluster struct {
	notSynced error
	lag       time.Duration
}

func (c emptyCluster) Ready(*http.Request) error { return c.notSynced }
func (c emptyCluster) Lag() time.Duration        { return c.lag }

func (emptyCluster) State() *mirror.State {
	store := cluster.NewStore()
	store.Cover(kinds.Find("v1", "Node"), cluster.Coverage{All: true})
	// No ConfigMap shows an autoscaler that could add some.
	store.Cover(kinds.Find("v1", "ConfigMap"), cluster.Coverage{All: true})
	return &mirror.State{
		View: store.View(), Policy: &v1alpha1.PolicySpec{
			Webhook: v1alpha1.WebhookSettings{Mode: v1alpha1.WebhookDenyNever},
		},
	}
}

func TestItsOwnFailureAllows(t *testing.T) {
	well := Validator(emptyCluster{}, nil)
	if answer := post(t, well, sample(t)); answer.Allowed || answer.AuditAnnotations["verdict"] != "never" {
		t.Fatalf("with nothing amiss, the Job must be denied: %v", answer)
	}
	panics := decider(func(context.Context, *request) (*response, error) { panic("private") })
	edited := func(old, new string) []byte { return bytes.Replace(sample(t), []byte(old), []byte(new), 1) }
	for name, c := range map[string]struct {
		handler http.Handler
		body    []byte
		warning string
	}{
		"a panic": {panics, sample(t), "did not check"},
		"a cold cache": {Validator(emptyCluster{notSynced: errNotSynced}, nil), sample(t),
			"still reading the cluster"},
		"a stale cache":  {Validator(emptyCluster{lag: time.Minute}, nil), sample(t), "willrun: error"},
		"a wrong type":   {well, edited(`"parallelism":2`, `"parallelism":"private"`), "did not check"},
		"a huge number":  {well, edited(`"cpu":"8"`, `"cpu":"1e999999999"`), "did not check"},
		"another kind":   {well, edited(`"kind":"Job"`, `"kind":"Widget"`), ""},
		"a subresource":  {well, edited(`"operation"`, `"subResource":"status","operation"`), ""},
		"a delete":       {well, edited(`"CREATE"`, `"DELETE"`), ""},
		"no pod to test": {GPUCheck(emptyCluster{}, "image"), sample(t), ""},
	} {
		answer := post(t, c.handler, c.body)
		text := strings.Join(answer.Warnings, "\n")
		if !answer.Allowed || !strings.Contains(text, c.warning) || strings.Contains(text, "private") {
			t.Errorf("%s: %v", name, answer)
		}
	}
}

func TestACommitHashIsNotTakenForAHugeNumber(t *testing.T) {
	body := bytes.Replace(sample(t), []byte(`"labels":{`), []byte(`"labels":{"commit":"12e45678",`), 1)
	if answer := post(t, Validator(emptyCluster{}, nil), body); answer.Allowed || bytes.Equal(body, sample(t)) {
		t.Errorf("the Job was not judged: %v", answer)
	}
}

func TestABodyThatIsNoReviewIsAnHTTPError(t *testing.T) {
	huge := `{"request":{"uid":"` + strings.Repeat("x", maxReviewBytes) + `"}}`
	for _, body := range []string{"", "{}", "null", `{"request":3}`, huge} {
		recorder := httptest.NewRecorder()
		Validator(emptyCluster{}, nil).ServeHTTP(recorder,
			httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)))
		if recorder.Code != http.StatusBadRequest {
			t.Errorf("%.20q: status %d", body, recorder.Code)
		}
	}
}

func TestWarningsFitTheAPIServersLimits(t *testing.T) {
	var findings []*diag.Finding
	for i := range 50 {
		findings = append(findings, &diag.Finding{
			Rule: "rule", Severity: diag.Warning, Message: fmt.Sprint(i, "\n\x1b[2J", strings.Repeat("é", 40*i)),
		})
	}
	lines, total := warnings(findings), 0
	for _, line := range lines {
		total += utf8.RuneCountInString(line)
		if _, err := utilnet.NewWarningHeader(299, "-", line); err != nil {
			t.Error(err)
		}
	}
	if last := lines[len(lines)-1]; total > 4096 || !strings.Contains(last, fmt.Sprintf("and %d more", 51-len(lines))) {
		t.Errorf("%d characters, ending in %q", total, last)
	}
}

func TestOnlyAnErrorThatIsNewCounts(t *testing.T) {
	finding := func(rule, path, message string) diag.Finding {
		return diag.Finding{Rule: rule, Severity: diag.Error, Verdict: diag.Invalid, Path: path, Message: message}
	}
	before := engine.Result{
		Verdict: diag.Invalid, Findings: []diag.Finding{finding("limit", "containers[0]", "a is 2")},
	}
	for name, c := range map[string]struct {
		after []diag.Finding
		want  string
	}{
		"moved":          {[]diag.Finding{finding("limit", "containers[1]", "a is 2")}, ""},
		"another number": {[]diag.Finding{finding("limit", "containers[0]", "a is 3")}, ""},
		"another rule": {[]diag.Finding{finding("other", "containers[0]", "a is 2")},
			"containers[0]: a is 2 [other]"},
		"one put before it": {
			[]diag.Finding{finding("limit", "containers[0]", "b is 2"), finding("limit", "containers[1]", "a is 2")},
			"containers[0]: b is 2 [limit]",
		},
	} {
		got := lines(newErrors(pick(c.after, func(*diag.Finding) bool { return true }), before), "\n")
		if got != c.want {
			t.Errorf("%s: %q", name, got)
		}
	}
}

// declaring is an emptyCluster whose policy declares the kind Widget.
type declaring struct{ emptyCluster }

func (c declaring) State() *mirror.State {
	state := c.emptyCluster.State()
	state.Policy.Kinds = []v1alpha1.DeclaredKind{
		{APIVersion: "example.com/v1", Kind: "Widget", PodSets: []v1alpha1.DeclaredPodSet{{PodSpec: "spec.pod"}}},
	}
	return state
}

func TestADeclaredKindIsJudged(t *testing.T) {
	const review = `{"request": {"uid": "1", "operation": "CREATE", "namespace": "ml",
		"kind": {"group": "example.com", "version": "v1", "kind": "Widget"}, "resource": {"resource": "widgets"},
		"object": {"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a"},
			"spec": {"pod": {"containers": [{"name": "Main", "image": "a"}]}}}}}`
	answer := post(t, Validator(declaring{}, nil), []byte(review))
	if answer.Allowed || !strings.Contains(answer.Result.Message, "spec.pod.containers[0].name") {
		t.Errorf("with the declaration, the answer is %v", answer)
	}
	if answer := post(t, Validator(emptyCluster{}, nil), []byte(review)); !answer.Allowed || len(answer.Warnings) > 0 {
		t.Errorf("without it, the answer is %v", answer)
	}
}
