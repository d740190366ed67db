package armada

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// Mirrors validatePodSpecSize, github.com/armadaproject/armada@v0.22.7.
var podSpecTooLarge = coreRule{
	name:    "pod-spec-too-large",
	doc:     "The pod spec, as protobuf, is larger than the setting maxPodSpecSizeBytes.",
	example: "args:\n  - |\n    # a script of 70,000 bytes",
	check: func(p *pod) {
		// Size makes each Quantity cache its text, which would be a write to a shared object.
		size := int64(p.spec.DeepCopy().Size())
		if most := *p.settings.MaxPodSpecSizeBytes; size > most {
			finding := p.report(p.at, "the pod spec takes %d bytes, and maxPodSpecSizeBytes is %d", size, most).
				Helpf("move long scripts and values into the image or a ConfigMap")
			noteSetting(finding, "submission.maxPodSpecSizeBytes", p.stated.MaxPodSpecSizeBytes != nil)
		}
	},
}

var noContainers = &rules.Rule{
	Name: "armada-no-containers", Severity: diag.Error,
	Doc:     "A job's pod spec has no container. Today's server accepts the job, and Kubernetes refuses its pod.",
	Example: "podSpec:\n  containers: []",
	Check: forPods(func(p *pod) {
		if len(p.spec.Containers) == 0 {
			p.report(p.at.Child("containers"), "the pod spec has no container, so no pod can be made of it")
		}
	}),
}

// Mirrors validateAffinity, github.com/armadaproject/armada@v0.22.7.
var preferredAffinity = coreRule{
	name:    "preferred-node-affinity",
	doc:     "The pod has a preferred node affinity.",
	example: "nodeAffinity:\n  preferredDuringSchedulingIgnoredDuringExecution:\n    - weight: 1",
	check: func(p *pod) {
		if affinity := p.spec.Affinity; affinity != nil && affinity.NodeAffinity != nil &&
			len(affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution) > 0 {
			at := p.at.Child("affinity", "nodeAffinity", "preferredDuringSchedulingIgnoredDuringExecution")
			p.report(at, "%s does not allow a preferred node affinity", p.enforcer()).
				Helpf("remove it, or make it required")
		}
	},
}

// Mirrors validateAffinity, github.com/armadaproject/armada@v0.22.7.
var requiredAffinity = coreRule{
	name:       "invalid-node-affinity",
	supersedes: []string{"invalid-node-selection"},
	doc:        "The scheduler's parser does not take the pod's required node affinity.",
	example:    "matchExpressions:\n  - {key: gpu-memory, operator: Gt, values: [80Gi]}",
	check: func(p *pod) {
		required := cluster.RequiredNodeAffinity(p.spec)
		if required == nil {
			return
		}
		at := p.at.Child("affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution")
		_, err := nodeaffinity.NewNodeSelector(required, field.WithPath(at))
		if err == nil {
			return
		}
		for _, fault := range utilerrors.Flatten(utilerrors.NewAggregate([]error{err})).Errors() {
			if inField, ok := errors.AsType[*field.Error](fault); ok {
				p.report(field.NewPath(inField.Field),
					"the node affinity does not parse: %s", cmp.Or(inField.Detail, inField.ErrorBody()))
			} else {
				p.report(at, "the node affinity does not parse: %v", fault)
			}
		}
	},
}

// Mirrors validateTerminationGracePeriod, github.com/armadaproject/armada@v0.22.7.
var gracePeriod = coreRule{
	name: "grace-period",
	doc: "terminationGracePeriodSeconds is outside the settings minTerminationGracePeriod and " +
		"maxTerminationGracePeriod.",
	example: "terminationGracePeriodSeconds: 600",
	check: func(p *pod) {
		if seconds := p.spec.TerminationGracePeriodSeconds; seconds != nil && (*seconds != 0 || p.batch) {
			checkGracePeriod(p, *seconds)
		}
	},
}

// checkGracePeriod returns the finding, if there is one.
func checkGracePeriod(p *pod, seconds int64) *diag.Finding {
	at := p.at.Child("terminationGracePeriodSeconds")
	if least := int64(p.settings.MinTerminationGracePeriod.Seconds()); seconds < least {
		finding := p.report(at, "the grace period is %d s, and minTerminationGracePeriod is %d s", seconds, least).
			Helpf("use %d or more", least)
		return noteSetting(finding, "submission.minTerminationGracePeriod", p.stated.MinTerminationGracePeriod != nil)
	}
	if most := int64(p.settings.MaxTerminationGracePeriod.Seconds()); seconds > most {
		finding := p.report(at, "the grace period is %d s, and maxTerminationGracePeriod is %d s", seconds, most).
			Helpf("use %d or less", most)
		return noteSetting(finding, "submission.maxTerminationGracePeriod", p.stated.MaxTerminationGracePeriod != nil)
	}
	return nil
}

var errorInCore = map[v1alpha1.Profile]diag.Severity{v1alpha1.ProfileCore: diag.Error}

var zeroGracePeriod = &rules.Rule{
	Name: "armada-zero-grace-period", Severity: diag.Note, Profiles: errorInCore,
	Doc: "terminationGracePeriodSeconds is 0, which is below the minimum. " +
		"Older servers refuse that, and today's raises it to the minimum.",
	Example: "terminationGracePeriodSeconds: 0",
	Check: forPods(func(p *pod) {
		if ptr.Deref(p.spec.TerminationGracePeriodSeconds, 1) != 0 {
			return
		}
		if finding := checkGracePeriod(p, 0); finding != nil {
			finding.Message += ": today's Armada raises it to that, and older ones refuse it"
		}
	}),
}

// Mirrors validatePorts, github.com/armadaproject/armada@v0.22.7.
var duplicatePort = coreRule{
	name:    "duplicate-port",
	doc:     "A container port appears twice in the pod. In an Armada job that holds even when the protocols differ.",
	example: "ports:\n  - {containerPort: 8080}\n  - {containerPort: 8080}",
	check: func(p *pod) {
		type use struct {
			container string
			protocol  corev1.Protocol
		}
		first := map[string]use{}
		for c := range p.containers() {
			for k, port := range c.Ports {
				key := strconv.Itoa(int(port.ContainerPort))
				protocol := cmp.Or(port.Protocol, corev1.ProtocolTCP)
				if p.batch {
					key += "/" + string(protocol)
				}
				earlier, taken := first[key]
				if !taken {
					first[key] = use{c.Name, protocol}
					continue
				}
				finding := p.report(c.at.Child("ports").Index(k).Child("containerPort"),
					"container %q has port %s already, and %s allows each once in a pod", earlier.container, key, p.enforcer())
				if earlier.protocol != protocol {
					finding.Helpf("another protocol does not help, as Armada compares the numbers alone: leave one entry out, " +
						"and the port still works")
				}
			}
		}
	},
}

var preemptionOff = coreRule{
	name:    "preemption-off",
	doc:     "The pod names a priority class, and the policy sets preemptionEnabled to false.",
	example: "priorityClassName: armada-preemptible",
	check: func(p *pod) {
		if class := p.spec.PriorityClassName; class != "" && !*p.settings.PreemptionEnabled {
			finding := p.report(p.at.Child("priorityClassName"),
				"the pod names the priority class %q, and preemptionEnabled is false", class).
				Helpf("remove priorityClassName")
			noteSetting(finding, "submission.preemptionEnabled", true)
		}
	},
}

// Mirrors validatePriorityClasses, github.com/armadaproject/armada@v0.22.7.
var priorityClassNotAllowed = coreRule{
	name:    "priority-class-not-allowed",
	doc:     "The pod's priority class is not in the setting allowedPriorityClassNames.",
	example: "priorityClassName: urgent",
	check: func(p *pod) {
		class, classes := p.spec.PriorityClassName, p.settings.AllowedPriorityClassNames
		if class == "" || classes[class] {
			return
		}
		allowed := slices.DeleteFunc(slices.Sorted(maps.Keys(classes)), func(name string) bool { return !classes[name] })
		finding := p.report(p.at.Child("priorityClassName"),
			"the priority class %q is not in allowedPriorityClassNames, which has %s",
			class, diag.List(allowed))
		noteSetting(finding.Suggest(class, allowed),
			"submission.allowedPriorityClassNames", p.stated.AllowedPriorityClassNames != nil)
	},
}

// Mirrors validateTolerations, github.com/armadaproject/armada@v0.22.7.
var restrictedToleration = &rules.Rule{
	Name: "armada-restricted-toleration", Severity: diag.Error,
	Doc:     "The pod tolerates a key in the setting restrictedTolerationKeys. Armada refuses the job.",
	Example: "tolerations:\n  - {key: reserved, operator: Exists}",
	Check: forPods(func(p *pod) {
		for j, toleration := range p.spec.Tolerations {
			if slices.Contains(p.settings.RestrictedTolerationKeys, toleration.Key) {
				finding := p.report(p.at.Child("tolerations").Index(j).Child("key"),
					"the key %q is in restrictedTolerationKeys, so a job may not tolerate it", toleration.Key)
				noteSetting(finding, "submission.restrictedTolerationKeys", true)
			}
		}
	}),
}
