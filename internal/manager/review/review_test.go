package review_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cli"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/cluster/live"
	"github.com/willrun/willrun/internal/cluster/snapshot"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/manager/mirror"
	"github.com/willrun/willrun/internal/manager/review"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/policy"
)

// What the API server does with a Review is tested in the package above, with the tag "integration".

// fixedCluster is a mirror that holds all, also what a real one leaves to be read for each review.
type fixedCluster struct{ state *mirror.State }

func (c fixedCluster) State() *mirror.State    { return c.state }
func (fixedCluster) Ready(*http.Request) error { return nil }
func (fixedCluster) Lag() time.Duration        { return 0 }

// mayList grants the right to list pods in some namespaces, or with none in all.
type mayList []string

func (m mayList) Create(
	_ context.Context, asked *authorizationv1.SubjectAccessReview, _ metav1.CreateOptions,
) (*authorizationv1.SubjectAccessReview, error) {
	asked.Status.Allowed = m == nil || slices.Contains(m, asked.Spec.ResourceAttributes.Namespace)
	return asked, nil
}

func reviewerOf(view *cluster.View, namespaces ...string) *review.Reviewer {
	spec, _ := policy.OfCluster(view, engine.RuleNames())
	if spec == nil {
		spec = &v1alpha1.PolicySpec{}
	}
	return &review.Reviewer{
		Cluster: fixedCluster{&mirror.State{View: view, Policy: spec}}, Access: mayList(namespaces), Timeout: time.Minute,
		Read: func(context.Context, live.Scope, live.Sink) error { return nil },
	}
}

func viewOf(t testing.TB, text string) *cluster.View {
	t.Helper()
	view, err := snapshot.ReadSet(manifest.FromBytes("cluster.yaml", []byte(text)))
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func ask(
	r *review.Reviewer, user, namespace string, spec v1alpha1.ReviewSpec,
) (*v1alpha1.ReviewStatus, *metav1.Status) {
	data, _ := json.Marshal(v1alpha1.Review{Spec: &spec})
	return r.Answer(context.Background(), authenticationv1.UserInfo{Username: user}, namespace, data)
}

func answer(t testing.TB, r *review.Reviewer, namespace string, spec v1alpha1.ReviewSpec) *v1alpha1.ReviewStatus {
	t.Helper()
	status, refusal := ask(r, "ada", namespace, spec)
	if refusal != nil {
		t.Fatal(refusal.Message)
	}
	return status
}

func check(manifests string) v1alpha1.ReviewSpec {
	return v1alpha1.ReviewSpec{Command: v1alpha1.ReviewCheck, Manifests: manifests}
}

func podIn(namespace, settings string) string {
	const format = "---\n{apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: p}, " +
		"spec: {containers: [{name: c, image: example.com/i:1}], %s}}\n"
	return fmt.Sprintf(format, namespace, settings)
}

const oneNode = "---\n{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 8}}}\n"

func TestWhatIsRefused(t *testing.T) {
	var spread string
	for i := range 9 {
		spread += podIn(fmt.Sprint("n", i), "")
	}
	const admissionPolicy = "{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, " +
		"metadata: {name: p}}"
	withOutput, withRule := check(podIn("ml", "")), check(podIn("ml", ""))
	withOutput.Output = "json --policy=policy.yaml"
	withRule.Policy = &v1alpha1.PolicySpec{Rules: map[string]v1alpha1.Level{"no-such-rule": v1alpha1.LevelOff}}
	for name, test := range map[string]struct {
		spec v1alpha1.ReviewSpec
		want string
	}{
		"a namespace that exists":   {check(podIn("other", "")), "403 pods is forbidden: a review needs the right"},
		"one that does not":         {check(podIn("absent", "")), "403 pods is forbidden: a review needs the right"},
		"one that cannot":           {check(podIn("Other-1", "")), "400 no namespace can be called"},
		"too many namespaces":       {check(spread), "400 a Review may be about 1 to 8"},
		"too many bytes":            {check(strings.Repeat("#", 3<<20)), "413 "},
		"too many objects":          {check(strings.Repeat(podIn("ml", ""), 2001)), "2 a review takes at most 2000"},
		"an admission policy":       {check(admissionPolicy), "2 a review takes no ValidatingAdmissionPolicy"},
		"another command":           {v1alpha1.ReviewSpec{Command: "snapshot"}, "2 spec.command is check, why or capacity"},
		"a flag in place of a name": {v1alpha1.ReviewSpec{Command: "why", Target: "-A"}, `2 namespace ml has no workload`},
		"a flag within a value":     {withOutput, "2 there is no output format"},
		"a policy with a mistake":   {withRule, "2 the policy has a mistake"},
	} {
		status, refusal := ask(reviewerOf(viewOf(t, oneNode+podIn("other", "nodeName: a")), "ml"), "ada", "ml", test.spec)
		var got string
		if refusal != nil {
			got = fmt.Sprint(refusal.Code, " ", refusal.Message)
		} else {
			got = fmt.Sprint(status.ExitCode, " ", strings.Join(status.Notes, "\n"), status.Output)
		}
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%s: got %.200q, want %q", name, got, test.want)
		}
	}
}

func TestAHugeQuantityInThePolicyIsRefused(t *testing.T) {
	const format = `{"spec": {"command": "capacity", "policy": {"models": [{"name": "a", "weights": %q}]}}}`
	r := reviewerOf(viewOf(t, oneNode), "ml")
	r.Timeout = 10 * time.Second
	for weights, want := range map[string]int32{"16Gi": 0, "1e-999999999": http.StatusBadRequest} {
		var got int32
		user := authenticationv1.UserInfo{Username: "ada"}
		if _, refusal := r.Answer(t.Context(), user, "ml", fmt.Appendf(nil, format, weights)); refusal != nil {
			got = refusal.Code
		}
		if got != want {
			t.Errorf("%s: got the code %d, want %d", weights, got, want)
		}
	}
}

func TestAFaultIsNotShown(t *testing.T) {
	for _, fail := range []func() error{
		func() error { return errors.New("a detail of the cluster") },
		func() error { panic("a detail of the cluster") },
	} {
		r := reviewerOf(viewOf(t, oneNode))
		r.Read = func(context.Context, live.Scope, live.Sink) error { return fail() }
		// The second shows that the first has given up its turn.
		for range 2 {
			_, refusal := ask(r, "ada", "ml", check(podIn("ml", "")))
			if refusal == nil || refusal.Code != http.StatusInternalServerError || strings.Contains(refusal.Message, "detail") {
				t.Errorf("got %v", refusal)
			}
		}
	}
}

func TestAFloodHasOnePlace(t *testing.T) {
	r := reviewerOf(viewOf(t, oneNode))
	entered, proceed := make(chan bool, 2), make(chan bool)
	r.Read = func(context.Context, live.Scope, live.Sink) error {
		entered <- true
		<-proceed
		return nil
	}
	refusals := make(chan *metav1.Status)
	send := func(user string) {
		_, refusal := ask(r, user, "ml", check(podIn("ml", "")))
		refusals <- refusal
	}
	go send("flood")
	<-entered
	go send("ada")
	for range 50 {
		go send("flood")
	}
	for range 50 {
		if refusal := <-refusals; refusal == nil || refusal.Code != http.StatusTooManyRequests {
			t.Fatalf("got %v, want to be told to come again", refusal)
		}
	}
	if len(entered) > 0 {
		t.Error("two reviews run at once")
	}
	close(proceed)
	if first, second := <-refusals, <-refusals; first != nil || second != nil {
		t.Errorf("got %v and %v, want two answers", first, second)
	}
}

func TestWorkPastItsDeadlineKeepsItsTurn(t *testing.T) {
	r := reviewerOf(viewOf(t, oneNode))
	r.Timeout = 50 * time.Millisecond
	reads, proceed := make(chan bool, 2), make(chan bool)
	defer close(proceed)
	r.Read = func(context.Context, live.Scope, live.Sink) error {
		reads <- true
		<-proceed
		return nil
	}
	for _, user := range []string{"ada", "bob"} {
		if _, refusal := ask(r, user, "ml", check(podIn("ml", ""))); refusal == nil ||
			refusal.Code != http.StatusGatewayTimeout {
			t.Errorf("%s: got %v, want a timeout", user, refusal)
		}
	}
	if len(reads) > 1 {
		t.Error("the second began while the first still ran")
	}
}

func TestTheManagerReadsNoModelFromItsDisk(t *testing.T) {
	folder := t.TempDir()
	const config = `{"model_type": "llama", "architectures": ["LlamaForCausalLM"], "torch_dtype": "bfloat16",
		"hidden_size": 8192, "intermediate_size": 28672, "num_hidden_layers": 80, "num_attention_heads": 64,
		"num_key_value_heads": 8, "vocab_size": 128256, "max_position_embeddings": 8192}`
	const node = `---
{apiVersion: v1, kind: Node, metadata: {name: a, labels: {nvidia.com/gpu.memory: "23034"}},
  status: {allocatable: {nvidia.com/gpu: 1}}}`
	server := fmt.Sprintf(`---
{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: "vllm/vllm-openai:v0.10.0",
  command: [vllm, serve, %q], resources: {limits: {nvidia.com/gpu: 1}}}]}}`, folder)
	nodeFile := filepath.Join(folder, "cluster.yaml")
	if err := errors.Join(os.WriteFile(filepath.Join(folder, "config.json"), []byte(config), 0o600),
		os.WriteFile(nodeFile, []byte(node), 0o600)); err != nil {
		t.Fatal(err)
	}
	var own bytes.Buffer
	cli.Run([]string{"willrun", "check", "-", "--cluster", nodeFile},
		cli.Streams{In: strings.NewReader(server), Out: &own, Err: &own})
	reviewed := answer(t, reviewerOf(viewOf(t, node)), "default", check(server)).Output
	if !strings.Contains(own.String(), "weights") || strings.Contains(reviewed, "weights") {
		t.Errorf("only the command may know the weights:\n%s\n%s", &own, reviewed)
	}
}
