package adapters

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/argo"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/workload"
)

func fromWorkflow(object *argo.Workflow, ctx workload.Context) *workload.Workload {
	w := runWorkflow(object, &object.Spec, workload.SpecPath, ctx)
	w.Owns = labeled("workflows.argoproj.io/workflow", object.Name)
	suspendIf(w, object.Spec.Suspend, workload.SpecPath.Child("suspend"))
	return w
}

func fromCronWorkflow(object *argo.CronWorkflow, ctx workload.Context) *workload.Workload {
	w := runWorkflow(object, &object.Spec.WorkflowSpec, workload.SpecPath.Child("workflowSpec"), ctx)
	w.Owns = func(pod *cluster.Pod) bool {
		return pod.OwnerKind == "Workflow" && workload.ScheduledBy(pod.OwnerName) == object.Name
	}
	w.StaysSuspended, w.Scheduled = true, true
	suspendIf(w, object.Spec.Suspend, workload.SpecPath.Child("suspend"))
	return w
}

// fromWorkflowTemplate returns the pod of each template by itself, to be checked and not placed.
func fromWorkflowTemplate(object *argo.WorkflowTemplate, ctx workload.Context) *workload.Workload {
	run := newWorkflowRun(&object.Spec, workload.SpecPath, ctx)
	for i := range object.Spec.Templates {
		template := &object.Spec.Templates[i]
		run.addPod(call{
			template: template, at: run.root.templatePath(i), scope: run.root, inputs: run.inputs(template, nil, nil),
			doubt: "the workflow that uses the template may change the pod",
		})
	}
	w := run.w
	w.StartsNothing, w.QueueMode, w.Assumptions = true, workload.NotQueued, nil
	for _, set := range w.Sets {
		set.Partial = true
	}
	return w
}

func fromClusterWorkflowTemplate(object *argo.ClusterWorkflowTemplate, ctx workload.Context) *workload.Workload {
	// It has no namespace, so nothing that its pods name can be looked up.
	w := fromWorkflowTemplate((*argo.WorkflowTemplate)(object), ctx)
	if ctx.Cluster.HasCluster() {
		w.Sets = nil
	}
	return w
}

// WorkflowTemplate looks up what a workflow or a step refers to.
func WorkflowTemplate(ctx workload.Context, ref *argo.Ref) (*argo.Spec, cluster.Presence) {
	if argo.HasVariable(ref.Name) {
		return nil, cluster.NotKnown
	}
	if ref.ClusterScope {
		found, presence := cluster.Get[argo.ClusterWorkflowTemplate](ctx.Cluster.Unrecorded(), "", ref.Name)
		if found == nil {
			return nil, presence
		}
		return &found.Spec, presence
	}
	found, presence := cluster.Get[argo.WorkflowTemplate](ctx.Cluster.Unrecorded(), ctx.Namespace, ref.Name)
	if found == nil {
		return nil, presence
	}
	return &found.Spec, presence
}

// scope is the spec in which the names of templates are looked up.
type scope struct {
	spec *argo.Spec
	// at is where it is written, or for one of another object, where that is referred to.
	at      *field.Path
	foreign bool
}

func (s scope) child(at *field.Path, name string, more ...string) *field.Path {
	if s.foreign {
		return s.at
	}
	return at.Child(name, more...)
}

func (s scope) index(at *field.Path, i int) *field.Path {
	if s.foreign {
		return s.at
	}
	return at.Index(i)
}

func (s scope) templatePath(i int) *field.Path { return s.index(s.child(s.at, "templates"), i) }

// call is one use of a template.
type call struct {
	template *argo.Template
	at       *field.Path
	scope    scope
	inputs   parameters
	// caller is the steps or DAG template around it.
	caller *call
	// doubt says why it may not run.
	doubt string
}

// workflowRun follows a workflow from its entrypoint to the templates that are pods.
type workflowRun struct {
	ctx     workload.Context
	w       *workload.Workload
	root    scope
	globals parameters
	calls   int
}

func newWorkflowRun(spec *argo.Spec, at *field.Path, ctx workload.Context) *workflowRun {
	run := &workflowRun{ctx: ctx, w: &workload.Workload{Finishes: true}, root: scope{spec: spec, at: at}}
	run.globals = parameters{}
	for _, parameter := range spec.Arguments.Parameters {
		run.globals.set("workflow.parameters."+parameter.Name, string(parameter.Value))
	}
	return run
}

// runWorkflow returns one pod for each template that is reached. Each starts alone.
// Mirrors executeTemplate, github.com/argoproj/argo-workflows@v4.1.2 workflow/controller.
func runWorkflow(object kinds.Object, spec *argo.Spec, at *field.Path, ctx workload.Context) *workload.Workload {
	ref := spec.WorkflowTemplateRef
	if ref != nil {
		if under, _ := WorkflowTemplate(ctx, ref); under != nil {
			spec = merged(under, spec)
		}
		at = at.Child("workflowTemplateRef")
	}
	run := newWorkflowRun(spec, at, ctx)
	run.root.foreign = ref != nil
	w := run.w
	run.step(&argo.Step{Template: spec.Entrypoint, Arguments: spec.Arguments}, at, call{scope: run.root})
	if spec.OnExit != "" {
		run.step(&argo.Step{Template: spec.OnExit}, at, call{scope: run.root, doubt: "it runs only after the workflow"})
	}
	if len(w.Sets) > 0 && !slices.ContainsFunc(w.Sets, func(set *workload.PodSet) bool { return set.Needed > 0 }) {
		run.unknown("which of its pods are made is decided at run time")
	}
	w.StartsNothing = len(w.Sets) == 0 && len(w.Assumptions) == 0
	w.Assume(diag.Tolerations|diag.SecurityFields|diag.StatedAmounts|diag.DeclaredVolumes,
		"the workflow controller's ConfigMap, which is not read, may have defaults for its pods")
	leaveQueueingToPods(w, object)
	return w
}

// merged returns a strategic merge of two values, or the upper one where they cannot be merged.
func merged[T any](under, over *T) *T {
	patch, _ := json.Marshal(over) // What was decoded from JSON encodes.
	if result, ok := patched(under, patch); ok {
		return result
	}
	return over
}

func patched[T any](value *T, patch []byte) (result *T, ok bool) {
	// The library compares merge keys of any type, and panics on one that is a map or a list.
	defer func() { _ = recover() }()
	original, _ := json.Marshal(value)
	data, err := strategicpatch.StrategicMergePatch(original, patch, value)
	return result, err == nil && yamldoc.UnmarshalJSON(data, &result) == nil
}

// step follows a step, written at a path, of the template of a call.
func (r *workflowRun) step(step *argo.Step, at *field.Path, from call) {
	const maxCalls = 2000
	if r.calls++; r.calls > maxCalls {
		r.unknown("it has more steps than are followed")
		return
	}
	c := call{scope: from.scope, caller: &from, doubt: cmp.Or(from.doubt, whySkipped(step))}
	name := step.Template
	if ref := step.TemplateRef; ref != nil {
		spec, _ := WorkflowTemplate(r.ctx, ref)
		c.scope, name = scope{cmp.Or(spec, &argo.Spec{}), from.scope.child(at, "templateRef"), true}, ref.Template
	}
	if template, i := c.scope.spec.Template(name); template != nil && name != "" {
		c.template, c.at = template, c.scope.templatePath(i)
	} else if yamldoc.UnmarshalJSON(step.Inline.Raw, &c.template) == nil {
		c.at = c.scope.child(at, "inline")
	}
	if c.at == nil || c.template == nil {
		r.unknown("it calls a template that is not known")
		return
	}
	for caller := c.caller; caller != nil; caller = caller.caller {
		if caller.template == c.template {
			return
		}
	}
	if c.template.Memoize != nil {
		c.doubt = cmp.Or(c.doubt, "its result may be cached")
	}
	c.inputs = r.inputs(c.template, step.Arguments.Parameters, from.inputs)
	r.enter(c)
}

func (r *workflowRun) enter(c call) {
	template, in := c.template, c.scope
	for i, group := range template.Steps {
		for j := range group {
			r.step(&group[j], in.index(in.index(in.child(c.at, "steps"), i), j), c)
		}
	}
	if dag := template.DAG; dag != nil {
		if dag.Target != "" || slices.ContainsFunc(dag.Tasks, dependsOnOutcome) {
			c.doubt = cmp.Or(c.doubt, "its DAG may end well without it")
		}
		for i := range dag.Tasks {
			r.step(&dag.Tasks[i], in.index(in.child(c.at, "dag", "tasks"), i), c)
		}
	}
	if template.Resource != nil {
		r.unknown("a resource template acts on an object that is not read")
	}
	r.addPod(c)
}

func (r *workflowRun) unknown(reason string) {
	assumption := diag.Assumption{Reason: reason, Weakens: diag.Starts}
	if !slices.Contains(r.w.Assumptions, assumption) {
		r.w.Assumptions = append(r.w.Assumptions, assumption)
	}
}

func whySkipped(step *argo.Step) string {
	if step.When != "" || step.WithParam != "" || step.WithSequence != nil || step.ContinueOn != nil {
		return "the workflow may end well without the step " + step.Name
	}
	return ""
}

// dependsOnOutcome reports whether a task asks for more than that others have run.
func dependsOnOutcome(task argo.Step) bool {
	return strings.ContainsAny(strings.ReplaceAll(string(task.Depends), ".Succeeded", ""), ".|!")
}
