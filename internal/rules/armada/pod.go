package armada

import (
	"iter"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/apis/armada"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload"
)

// pod is a pod spec as its author wrote it, in an Armada job or, for the profile "batch", in any workload.
type pod struct {
	spec   *corev1.PodSpec
	at     *field.Path
	report func(at *field.Path, format string, args ...any) *diag.Finding
	// settings are the effective ones: Armada's defaults, overridden by stated, which come from the policy.
	settings v1alpha1.ArmadaSubmission
	stated   *v1alpha1.ArmadaSubmission
	// batch is set outside Armada, where none of its server's leniencies and quirks apply.
	batch bool
}

// enforcer names, for messages, what refuses the pod.
func (p *pod) enforcer() string {
	if p.batch {
		return "the profile batch"
	}
	return "Armada"
}

// container is a container with the path at which it is written.
type container struct {
	workload.Container
	at *field.Path
}

func (p *pod) containers() iter.Seq[container] {
	return func(yield func(container) bool) {
		for c := range workload.Containers(p.spec) {
			if !yield(container{c, c.PathIn(p.at)}) {
				return
			}
		}
	}
}

// noteSetting says whether the setting behind a finding comes from the policy or is Armada's default.
func noteSetting(finding *diag.Finding, setting string, stated bool) *diag.Finding {
	if stated {
		return finding.Notef("the policy sets this, in armada.%s", setting)
	}
	return finding.Notef("this assumes Armada's default: if yours differs, set armada.%s in the policy", setting)
}

// forPods adapts a check of an Armada job's pod.
func forPods(check func(*pod)) func(*rules.Pass) {
	return forJobs(func(p *rules.Pass, job *armada.Job, at *field.Path) {
		if spec, specAt := job.Request.Spec(at); spec != nil {
			check(&pod{
				spec: spec, at: specAt, report: p.Report, settings: armada.Submission(p.Policy),
				stated: &p.Policy.Armada.Submission,
			})
		}
	})
}

// coreRule is a check of a pod that backs two rules: one for Armada's jobs, and one for the profile "batch".
type coreRule struct {
	// supersedes names the rules of Kubernetes that refuse the same mistake. Armada meets it first.
	supersedes         []string
	name, doc, example string
	check              func(*pod)
}

func (r *coreRule) forArmada() *rules.Rule {
	return &rules.Rule{
		Name: "armada-" + r.name, Severity: diag.Error,
		Doc: r.doc + " Armada refuses the job.", Example: r.example, Check: forPods(r.check),
		Supersedes: r.supersedes, SameField: containerResources,
	}
}

// containerResources takes a container's resources as one field, since Kubernetes blames a request where Armada
// blames its limit, or the lack of all limits.
func containerResources(path string) string {
	container, _, _ := strings.Cut(path, ".resources")
	return container
}

var onlyInBatch = map[v1alpha1.Profile]diag.Severity{v1alpha1.ProfileBatch: diag.Error}

func (r *coreRule) forBatch() *rules.Rule {
	return &rules.Rule{
		Name: "batch-" + r.name, Profiles: onlyInBatch,
		Doc: r.doc + " The profile batch refuses that in any workload.", Example: r.example,
		CheckPods: func(p *rules.PodPass) {
			if _, isArmada := p.Object.(*armada.Job); isArmada || p.Set.Partial {
				return
			}
			report := func(at *field.Path, format string, args ...any) *diag.Finding {
				// The author cannot change what an operator adds.
				if p.Set.Added(at.String()) {
					return &diag.Finding{}
				}
				return p.Report(at, format, args...)
			}
			r.check(&pod{
				spec: &p.Set.Template.Spec, at: workload.SpecPath, report: report,
				settings: armada.Submission(p.Policy), stated: &p.Policy.Armada.Submission, batch: true,
			})
		},
	}
}
