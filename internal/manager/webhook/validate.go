package webhook

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	authorizationclient "k8s.io/client-go/kubernetes/typed/authorization/v1"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manager/mirror"
	"github.com/willrun/willrun/internal/manifest"
)

var reviews = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
	Name: "willrun_webhook_reviews_total",
	Help: "Objects that the webhook judged, by verdict and by whether it allowed them.",
}, []string{"verdict", "allowed"})

// Cluster is what the webhook needs of a mirror.
type Cluster interface {
	State() *mirror.State
	Ready(*http.Request) error
	Lag() time.Duration
}

// Judges reports whether the validating webhook asks for a kind: each that makes pods, and each custom one but
// those that an autoscaler or a scheduler writes all the time.
func Judges(kind *kinds.Kind) bool {
	isBusy := kind.Resource == "nodeclaims" || kind.Resource == "podgroups"
	return kind.Resource != "" && !isBusy && (kind.Is(kinds.Workload) || !kind.Is(kinds.Builtin))
}

// Validator returns the validating webhook.
func Validator(source Cluster, access authorizationclient.SubjectAccessReviewInterface) http.Handler {
	return decider((&validator{source, newControllers(access)}).decide).inTime()
}

type validator struct {
	cluster     Cluster
	controllers *controllers
}

func (v *validator) decide(ctx context.Context, r *request) (*response, error) {
	kind := v.kindOf(r)
	if kind == nil || r.SubResource != "" || r.Operation != admissionv1.Create && r.Operation != admissionv1.Update {
		return allow(), nil
	}
	if v.cluster.Ready(nil) != nil {
		return nil, errNotSynced
	}
	state := v.cluster.State()
	if slices.Contains(state.Policy.Exclude.Namespaces, r.Namespace) {
		return allow(), nil
	}
	in, err := engineRequest(r, kind)
	if err != nil {
		return nil, err
	}
	if in.Old != nil && !r.DryRun && changesNothingJudged(in.Old, in.Object) {
		return allow(), nil
	}
	if made, err := v.controllers.derived(ctx, r, in, state.Policy); made || err != nil {
		return allow(), err
	}

	judge := engine.Engine{Cluster: state.View, Policy: state.Policy, Namespace: r.Namespace, Private: true}
	result := judge.Check(in)
	if fault := result.Fault(); fault != nil {
		return nil, fault
	}
	mode := modeOf(state, r.Namespace)
	causes, err := v.causes(ctx, r, judge, in, result, mode)
	if err != nil {
		return nil, err
	}
	reviews.WithLabelValues(result.Verdict.String(), fmt.Sprint(len(causes) == 0)).Inc()
	answer := answerFor(r, result, causes, mode)
	if result.Verdict.Blocks() && !r.DryRun {
		klog.FromContext(ctx).Info("Found errors", "kind", kind.Kind,
			"object", klog.KRef(r.Namespace, nameOf(in.Object)),
			"verdict", result.Verdict, "mode", mode, "allowed", len(causes) == 0)
	}
	if len(causes) > 0 {
		answer.Allowed, answer.Result = false, denial(r, nameOf(in.Object), causes)
	}
	return answer, nil
}

// kindOf returns nil for a kind that willrun does not know and the Policy does not declare.
func (v *validator) kindOf(r *request) *kinds.Kind {
	name := schema.GroupVersionKind(r.Kind)
	if kind := kinds.Find(name.ToAPIVersionAndKind()); kind != nil {
		return kind
	}
	if v.cluster.Ready(nil) != nil || v.cluster.State().Policy.Declaration(name.ToAPIVersionAndKind()) == nil {
		return nil
	}
	return kinds.Custom(name, r.Resource.Resource, r.Namespace == "")
}

func nameOf(object kinds.Object) string { return cmp.Or(object.GetName(), object.GetGenerateName()) }

func engineRequest(r *request, kind *kinds.Kind) (in engine.Request, err error) {
	in = engine.Request{Kind: kind, JSON: r.Object, Admitted: true}
	in.Object, err = decode(kind, r.Object)
	if err == nil && r.Operation == admissionv1.Update {
		in.Old, err = decode(kind, r.OldObject)
	}
	return in, err
}

// decode passes over fields that it does not know: the API server has accepted them, so it is the newer of the two.
func decode(kind *kinds.Kind, data []byte) (kinds.Object, error) {
	object := kind.New()
	if !manifest.Unmarshal(data, object) {
		return nil, fmt.Errorf("the %s does not decode", kind.Kind)
	}
	return kind.Current(object), nil
}

// changesNothingJudged is true of an update of finalizers or owners. A change of the spec raises the generation.
func changesNothingJudged(old, object kinds.Object) bool {
	return object.GetGeneration() > 0 && object.GetGeneration() == old.GetGeneration() &&
		maps.Equal(old.GetLabels(), object.GetLabels()) && maps.Equal(old.GetAnnotations(), object.GetAnnotations())
}

func modeOf(state *mirror.State, namespace string) v1alpha1.WebhookMode {
	settings := &state.Policy.Webhook
	for _, entry := range settings.Namespaces {
		if slices.Contains(entry.Names, namespace) {
			return entry.Mode
		}
		if object, _ := cluster.Get[corev1.Namespace](state.View, "", namespace); object != nil {
			selector, err := metav1.LabelSelectorAsSelector(entry.Selector)
			if err == nil && selector.Matches(labels.Set(object.Labels)) {
				return entry.Mode
			}
		}
	}
	return cmp.Or(settings.Mode, v1alpha1.WebhookWarn)
}

// maxLag is how far behind the mirror may be before what it shows is no ground for a denial.
const maxLag = 2 * time.Second

// causes returns the errors for which the request is denied.
func (v *validator) causes(
	ctx context.Context, r *request, judge engine.Engine, in engine.Request, result engine.Result,
	mode v1alpha1.WebhookMode,
) ([]*diag.Finding, error) {
	if !result.Verdict.Blocks() || mode == v1alpha1.WebhookAudit {
		return nil, nil
	}
	if v.cluster.Lag() > maxLag {
		mode = v1alpha1.WebhookWarn
	}
	causes := pick(result.Findings, func(f *diag.Finding) bool {
		return f.RaisedByPolicy || f.Verdict == diag.Invalid && mode != v1alpha1.WebhookWarn ||
			f.Verdict == diag.Never && mode == v1alpha1.WebhookDenyNever
	})
	if len(causes) == 0 || in.Old == nil {
		return causes, nil
	}
	in.Object, in.JSON = in.Old, r.OldObject
	causes = newErrors(causes, judge.Check(in))
	if len(causes) == 0 {
		return nil, nil
	}
	// Kueue, for one, writes a flavor's selector into the Job that it starts.
	if own, err := v.controllers.sentBy(ctx, r, in.Kind, &judge.Policy.Webhook); own || err != nil {
		return nil, err
	}
	return causes, nil
}

// newErrors returns the errors that the stored object did not have.
// An error that moved, or whose numbers changed, is the same one.
func newErrors(errors []*diag.Finding, before engine.Result) []*diag.Finding {
	old := pick(before.Findings, func(f *diag.Finding) bool { return f.Severity == diag.Error })
	for _, same := range []func(a, b *diag.Finding) bool{
		func(a, b *diag.Finding) bool { return a.Message == b.Message },
		func(a, b *diag.Finding) bool { return a.Path == b.Path },
	} {
		errors = slices.DeleteFunc(errors, func(f *diag.Finding) bool {
			at := slices.IndexFunc(old, func(had *diag.Finding) bool { return had.Rule == f.Rule && same(had, f) })
			if at >= 0 {
				old = slices.Delete(old, at, at+1)
			}
			// An invalid object is not placed, so nothing shows that a never is new.
			return at >= 0 || f.Verdict == diag.Never && before.Verdict == diag.Invalid
		})
	}
	return errors
}

// answerFor allows the request, and tells all that a denial would not.
func answerFor(r *request, result engine.Result, causes []*diag.Finding, mode v1alpha1.WebhookMode) *response {
	answer := allow()
	if r.DryRun {
		answer.Warnings = []string{verdictLine(result.Verdict)}
	}
	if r.DryRun || mode != v1alpha1.WebhookAudit {
		reported := pick(result.Findings, func(f *diag.Finding) bool {
			return (f.Severity >= diag.Warning || r.DryRun) && !slices.Contains(causes, f)
		})
		slices.SortStableFunc(reported, func(a, b *diag.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
		answer.Warnings = append(answer.Warnings, warnings(reported)...)
	}
	if result.Verdict.Blocks() {
		errors := pick(result.Findings, func(f *diag.Finding) bool { return f.Severity == diag.Error })
		answer.AuditAnnotations = map[string]string{
			"verdict": result.Verdict.String(), "errors": fmt.Sprintf("%.4000s", lines(errors, " | ")),
		}
	}
	return answer
}

func pick(findings []diag.Finding, wanted func(*diag.Finding) bool) []*diag.Finding {
	var picked []*diag.Finding
	for i := range findings {
		if wanted(&findings[i]) {
			picked = append(picked, &findings[i])
		}
	}
	return picked
}
