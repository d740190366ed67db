package operators

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/argo"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
	"github.com/willrun/willrun/internal/workload/adapters"
)

// Mirrors Workflow and CronWorkflow, github.com/argoproj/argo-workflows@v4.1.2 workflow/validate.
var invalidWorkflow = &rules.Rule{
	Name: "workflow-invalid", Severity: diag.Error,
	Doc:     "Argo's controller fails the Workflow before it makes a pod, or makes no Workflow from the CronWorkflow.",
	Example: "kind: Workflow\nspec:\n  entrypoint: mian\n  templates:\n    - name: main",
	Check: func(p *rules.Pass) {
		switch object := p.Object.(type) {
		case *argo.Workflow:
			checkWorkflow(p, specPath, &object.Spec, 63)
		case *argo.CronWorkflow:
			checkWorkflow(p, specPath.Child("workflowSpec"), &object.Spec.WorkflowSpec, 52)
		}
	},
}

var brokenWorkflowTemplate = &rules.Rule{
	Name: "workflow-template-broken", Severity: diag.Warning,
	Doc:     "A WorkflowTemplate is stored as it is, and a workflow that reaches this part of it fails.",
	Example: "kind: WorkflowTemplate\n...\nsteps:\n  - - {name: a, template: trian}",
	Check: func(p *rules.Pass) {
		switch object := p.Object.(type) {
		case *argo.WorkflowTemplate:
			checkTemplates(p, specPath, &object.Spec, false)
		case *argo.ClusterWorkflowTemplate:
			checkTemplates(p, specPath, &object.Spec, false)
		}
	},
}

func checkWorkflow(p *rules.Pass, at *field.Path, spec *argo.Spec, maxName int) {
	if length := len(p.Object.GetName()); length > maxName {
		p.Report(namePath, "the name has %d characters, and that of a %s may have %d", length, p.Kind.Kind, maxName)
	}
	if ref := spec.WorkflowTemplateRef; ref != nil {
		if len(spec.Templates) > 0 {
			p.Report(at.Child("templates"), "a workflow with a workflowTemplateRef cannot have templates")
		}
		checkTemplateRef(p, at.Child("workflowTemplateRef"), ref, spec.Entrypoint)
		return
	}
	templates := checkTemplates(p, at, spec, true)
	if spec.Entrypoint == "" {
		p.Report(at.Child("entrypoint"), "the workflow has no entrypoint")
	}
	findTemplate(p, templates, at.Child("entrypoint"), spec.Entrypoint)
}

func findTemplate(p *rules.Pass, templates *nameIndex, at *field.Path, name argo.Name) {
	if name != "" && !argo.HasVariable(name) {
		templates.find(p, at, string(name))
	}
}

func checkTemplateRef(p *rules.Pass, at *field.Path, ref *argo.Ref, template argo.Name) {
	spec, presence := adapters.WorkflowTemplate(p.Context, ref)
	kind := "WorkflowTemplate"
	if ref.ClusterScope {
		kind = "ClusterWorkflowTemplate"
	}
	if presence == cluster.Absent {
		p.Report(at.Child("name"), "there is no %s %q", kind, ref.Name).
			SuggestCreating()
	}
	if spec == nil || template == "" || argo.HasVariable(template) {
		return
	}
	if found, _ := spec.Template(template); found == nil {
		p.Report(at, "the %s %s has no template %q", kind, ref.Name, template)
	}
}

// checkTemplates follows references to other objects only for a workflow. A template may be applied before those.
func checkTemplates(p *rules.Pass, at *field.Path, spec *argo.Spec, followRefs bool) *nameIndex {
	templates := &nameIndex{noun: "template"}
	for i := range spec.Templates {
		templates.add(p, at.Child("templates").Index(i).Child("name"), spec.Templates[i].Name)
	}
	for i := range spec.Templates {
		template, at := &spec.Templates[i], at.Child("templates").Index(i)
		if countTrue(template.Container != nil, template.Script != nil, template.ContainerSet != nil,
			template.Steps != nil, template.DAG != nil, template.Resource != nil) > 1 {
			p.Report(at, "the template %s has more than one of container, script, containerSet, steps, dag and resource",
				template.Name)
		}
		steps := nameIndex{noun: "step"}
		checkStep := func(at *field.Path, step *argo.Step) {
			steps.add(p, at.Child("name"), step.Name)
			if ref := step.TemplateRef; ref == nil {
				findTemplate(p, templates, at.Child("template"), step.Template)
			} else if followRefs && step.When == "" {
				checkTemplateRef(p, at.Child("templateRef"), ref, ref.Template)
			}
			if countTrue(len(step.WithItems) > 0, step.WithParam != "", step.WithSequence != nil) > 1 {
				p.Report(at, "%s has more than one of withItems, withParam and withSequence", step.Name)
			}
		}
		for j, group := range template.Steps {
			for k := range group {
				checkStep(at.Child("steps").Index(j).Index(k), &group[k])
			}
		}
		if dag := template.DAG; dag != nil {
			steps = nameIndex{noun: "task"}
			for j := range dag.Tasks {
				checkStep(at.Child("dag", "tasks").Index(j), &dag.Tasks[j])
			}
			checkOrder(p, &steps, func(j int) ([]string, *field.Path) {
				return dag.Tasks[j].Dependencies, at.Child("dag", "tasks").Index(j).Child("dependencies")
			})
		}
	}
	return templates
}

func countTrue(conditions ...bool) (count int) {
	for _, holds := range conditions {
		if holds {
			count++
		}
	}
	return count
}
