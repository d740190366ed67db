package operators

import (
	"cmp"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/apis/grove"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Mirrors validatePodCliqueSetTemplateSpec, github.com/ai-dynamo/grove@v0.1.0-alpha.11
// operator/internal/webhook/admission/pcs/validation.
var invalidPodCliqueSet = &rules.Rule{
	Name: "podcliqueset-invalid", Severity: diag.Error,
	Doc:     "Grove refuses the PodCliqueSet.",
	Example: "kind: PodCliqueSet\n...\nspec:\n  replicas: 2\n  minAvailable: 3",
	Check: rules.For(func(p *rules.Pass, object *grove.PodCliqueSet) {
		template, at := &object.Spec.Template, specPath.Child("template", "cliques")
		if len(template.Cliques) == 0 {
			p.Report(at, "a PodCliqueSet needs a clique")
		}
		cliques, roles, groups := nameIndex{noun: "clique"}, nameIndex{noun: "role"}, template.GroupsByClique()
		scheduler := ""
		for i := range template.Cliques {
			clique, at := &template.Cliques[i], at.Index(i)
			cliques.add(p, at.Child("name"), clique.Name)
			roles.add(p, at.Child("spec", "roleName"), clique.Spec.RoleName)
			checkClique(p, at, clique, groups[clique.Name].Name)
			name := clique.Spec.PodSpec.SchedulerName
			if scheduler = cmp.Or(scheduler, name); name != "" && name != scheduler {
				p.Report(at.Child("spec", "podSpec", "schedulerName"), "an earlier clique has the scheduler %s", scheduler).
					Helpf("give all cliques the same")
			}
		}
		checkScalingGroups(p, template, &cliques)
		if template.StartupType == grove.Explicit {
			checkOrder(p, &cliques, func(i int) ([]string, *field.Path) {
				return template.Cliques[i].Spec.StartsAfter, at.Index(i).Child("spec", "startsAfter")
			})
		}
	}),
}

func checkClique(p *rules.Pass, at *field.Path, clique *grove.Clique, group string) {
	const maxNames = 45
	if length := len(p.Object.GetName() + group + clique.Name); length > maxNames {
		p.Report(at.Child("name"), "the names of the set, the scaling group and the clique have %d characters, "+
			"and Grove allows %d", length, maxNames)
	}
	spec, at := &clique.Spec, at.Child("spec")
	rules.AtLeast(p, at, "replicas", &spec.Replicas, 0)
	rules.Between(p, at, "minAvailable", spec.MinAvailable, 1, max(spec.Replicas, 1))
	if group != "" && spec.AutoScalingConfig != nil {
		p.Report(at.Child("autoScalingConfig"), "the clique scales with the group %s, and cannot scale by itself", group)
	}
	if p.Old != nil {
		return
	}
	if spec.PodSpec.NodeName != "" {
		p.Report(at.Child("podSpec", "nodeName"), "Grove does not allow nodeName")
	}
	if len(spec.PodSpec.TopologySpreadConstraints) > 0 {
		p.Report(at.Child("podSpec", "topologySpreadConstraints"), "Grove does not allow topologySpreadConstraints")
	}
}

func checkScalingGroups(p *rules.Pass, template *grove.Template, cliques *nameIndex) {
	groups, grouped := nameIndex{noun: "scaling group"}, map[string]bool{}
	for i, group := range template.ScalingGroups {
		at := specPath.Child("template", "podCliqueScalingGroups").Index(i)
		groups.add(p, at.Child("name"), group.Name)
		rules.AtLeast(p, at, "replicas", group.Replicas, 1)
		rules.Between(p, at, "minAvailable", group.MinAvailable, 1, max(ptr.Deref(group.Replicas, 1), 1))
		for j, name := range group.CliqueNames {
			if _, found := cliques.find(p, at.Child("cliqueNames").Index(j), name); found && grouped[name] {
				p.Report(at.Child("cliqueNames").Index(j), "the clique %s is in a scaling group already", name)
			}
			grouped[name] = true
		}
	}
}
