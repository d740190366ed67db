package armada

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/rules"
)

// The checks of this file mirror validateResources, github.com/armadaproject/armada@v0.22.7.

// resourceList is a container's requests or its limits.
type resourceList struct {
	// noun is "request" or "limit".
	noun    string
	amounts corev1.ResourceList
	of      container
}

func (c container) requests() resourceList { return resourceList{"request", c.Resources.Requests, c} }
func (c container) limits() resourceList   { return resourceList{"limit", c.Resources.Limits, c} }

func (s resourceList) path() *field.Path { return s.of.at.Child("resources", s.noun+"s") }

func (s resourceList) pathOf(name corev1.ResourceName) *field.Path { return s.path().Key(string(name)) }

// namesWhere returns, in a stable order, the resources whose amount meets a condition.
func (s resourceList) namesWhere(meets func(corev1.ResourceName, *resource.Quantity) bool) []corev1.ResourceName {
	var names []corev1.ResourceName
	for name, amount := range s.amounts {
		if meets(name, &amount) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (s resourceList) text(name corev1.ResourceName) string { return new(s.amounts[name]).String() }

func checkGiven(p *pod, missing, other resourceList) {
	if len(missing.amounts) > 0 {
		return
	}
	finding := p.report(missing.path(),
		"container %q has no %ss, and %s needs both requests and limits", missing.of.Name, missing.noun, p.enforcer())
	if len(other.amounts) == 0 {
		finding.Helpf("give cpu and memory, the same under requests and limits")
	} else if same, err := json.Marshal(other.amounts, json.Deterministic(true)); err == nil {
		finding.Helpf("add the same amounts as in its %ss", other.noun)
		repeatAmounts(p, finding, missing, string(same))
	}
}

var noLimits = coreRule{
	name:       "no-limits",
	supersedes: []string{"request-above-limit", "request-unlike-limit"},
	doc:        "A container or init container has no resource limits.",
	example:    "resources:\n  requests: {cpu: 1, memory: 1Gi}",
	check: func(p *pod) {
		for c := range p.containers() {
			checkGiven(p, c.limits(), c.requests())
		}
	},
}

var noRequests = coreRule{
	name:    "no-requests",
	doc:     "A container or init container has no resource requests, which are not filled in from its limits.",
	example: "resources:\n  limits: {cpu: 1, memory: 1Gi}",
	check: func(p *pod) {
		for c := range p.containers() {
			checkGiven(p, c.requests(), c.limits())
		}
	},
}

// checkMinimum reports amounts below minJobResources. The server rounds both up to whole units, and so accepts some.
// With accepted set only those are reported, and otherwise only the rest.
func checkMinimum(p *pod, s resourceList, accepted bool) {
	isBelow := func(name corev1.ResourceName, amount *resource.Quantity) bool {
		least, bounded := p.settings.MinJobResources[name]
		return bounded && amount.Cmp(least) < 0 && accepted == (!p.batch && amount.Value() >= least.Value())
	}
	for _, name := range s.namesWhere(isBelow) {
		least := p.settings.MinJobResources[name]
		finding := p.report(s.pathOf(name), "the %s %s of container %q is %s, and minJobResources asks for %s",
			name, s.noun, s.of.Name, s.text(name), &least).
			Helpf("use %s or more", &least)
		if amount := s.amounts[name]; name != corev1.ResourceCPU && amount.MilliValue()%1000 != 0 {
			finding.Helpf("m means thousandths: write Mi for mebibytes")
		}
		if accepted {
			finding.Message += ": Armada accepts it only because it rounds both up to whole units"
		}
		_, stated := p.stated.MinJobResources[name]
		noteSetting(finding, "submission.minJobResources", stated)
	}
}

var limitBelowMinimum = coreRule{
	name:    "limit-below-minimum",
	doc:     "A limit is below the setting minJobResources.",
	example: "limits: {memory: 512m}",
	check: func(p *pod) {
		for c := range p.containers() {
			checkMinimum(p, c.limits(), false)
		}
	},
}

var requestBelowMinimum = coreRule{
	name:    "request-below-minimum",
	doc:     "A request is below the setting minJobResources.",
	example: "requests: {memory: 512m}",
	check: func(p *pod) {
		for c := range p.containers() {
			checkMinimum(p, c.requests(), false)
		}
	},
}

var minimumByRounding = &rules.Rule{
	Name: "armada-minimum-by-rounding", Severity: diag.Warning,
	Doc: "A request is below the setting minJobResources, " +
		"and passes only because Armada rounds both up to whole units before it compares them.",
	Example: "requests: {cpu: 1m} # with a minimum of 500m",
	Check: forPods(func(p *pod) {
		for c := range p.containers() {
			checkMinimum(p, c.requests(), true)
		}
	}),
}

// checkEqual reports limits that differ from their request. The server accepts those within its oversubscription
// ratio. With accepted set only those are reported, and otherwise only the rest.
func checkEqual(p *pod, c container, accepted bool) {
	requests, limits := c.requests(), c.limits()
	ratio := func(name corev1.ResourceName) float64 {
		return cmp.Or(p.settings.MaxOversubscriptionByResourceRequest[name], 1)
	}
	differs := func(name corev1.ResourceName, limit *resource.Quantity) bool {
		request, requested := requests.amounts[name]
		if !requested || limit.Cmp(request) == 0 {
			return false
		}
		// The server compares in thousandths.
		withinRatio := limit.MilliValue() >= request.MilliValue() &&
			float64(limit.MilliValue()) <= ratio(name)*float64(request.MilliValue())
		return accepted == (withinRatio && !p.batch)
	}
	for _, name := range limits.namesWhere(differs) {
		finding := p.report(limits.pathOf(name), "container %q has a %s limit of %s and a request of %s",
			c.Name, name, limits.text(name), requests.text(name)).
			Helpf("make them equal")
		switch limit := limits.amounts[name]; {
		case accepted:
			finding.Message += ", which today's Armada allows and older ones refuse"
		case p.batch || limit.Cmp(requests.amounts[name]) < 0:
			finding.Message += ", and " + p.enforcer() + " needs them equal"
		default:
			finding.Message += ", and maxOversubscriptionByResourceRequest allows a ratio of " +
				strconv.FormatFloat(ratio(name), 'g', -1, 64)
			_, stated := p.stated.MaxOversubscriptionByResourceRequest[name]
			noteSetting(finding, "submission.maxOversubscriptionByResourceRequest", stated)
		}
	}
}

func checkSameNames(p *pod, written, lacking resourceList) {
	for _, name := range slices.Sorted(maps.Keys(written.amounts)) {
		if _, ok := lacking.amounts[name]; !ok {
			finding := p.report(lacking.pathOf(name), "container %q has a %s for %s and no %s, and %s needs both",
				written.of.Name, written.noun, name, lacking.noun, p.enforcer())
			finding.Helpf("add %s: %s to its %ss", name, written.text(name), lacking.noun)
			repeatAmounts(p, finding, lacking, strconv.Quote(written.text(name)))
		}
	}
}

var unequalResources = coreRule{
	name:       "requests-unlike-limits",
	supersedes: []string{"request-above-limit", "request-unlike-limit"},
	doc: "A container's requests and limits differ in their names or in their amounts, " +
		"which are compared by value.",
	example: "requests: {cpu: 1, memory: 1Gi}\nlimits: {cpu: 2, memory: 1Gi, nvidia.com/gpu: 1}",
	check: func(p *pod) {
		for c := range p.containers() {
			if len(c.Resources.Requests) > 0 && len(c.Resources.Limits) > 0 {
				checkSameNames(p, c.requests(), c.limits())
				checkSameNames(p, c.limits(), c.requests())
				checkEqual(p, c, false)
			}
		}
	},
}

var oversubscribed = &rules.Rule{
	Name: "armada-oversubscribed", Severity: diag.Note, Profiles: errorInCore,
	Doc: "A limit is above its request, within the setting maxOversubscriptionByResourceRequest. " +
		"Today's server allows that, and older ones do not.",
	Example: "requests: {cpu: 1}\nlimits: {cpu: 2} # with a ratio of 2 for cpu",
	Check: forPods(func(p *pod) {
		for c := range p.containers() {
			checkEqual(p, c, true)
		}
	}),
}

// eachResourceList calls check for the requests and the limits of every container.
func eachResourceList(p *pod, check func(resourceList)) {
	for c := range p.containers() {
		check(c.requests())
		check(c.limits())
	}
}

var negativeAmount = &rules.Rule{
	Name: "armada-negative-amount", Severity: diag.Error,
	Doc:        "A request or a limit is negative. Armada refuses the job.",
	Example:    "requests: {cpu: -1}",
	Supersedes: []string{"invalid-resources", "armada-request-below-minimum", "armada-limit-below-minimum"},
	Check: forPods(func(p *pod) {
		isNegative := func(_ corev1.ResourceName, amount *resource.Quantity) bool { return amount.Sign() < 0 }
		eachResourceList(p, func(s resourceList) {
			for _, name := range s.namesWhere(isNegative) {
				p.report(s.pathOf(name),
					"the %s %s of container %q is %s, and must not be negative", name, s.noun, s.of.Name, s.text(name))
			}
		})
	}),
}

// Mirrors validateInitContainerCpu, github.com/armadaproject/armada@v0.22.7.
var wholeInitCPU = &rules.Rule{
	Name: "armada-whole-init-cpu", Severity: diag.Error,
	Doc: "An init container or sidecar asks for a whole number of CPUs, " +
		"which the setting assertInitContainersRequestFractionalCpu forbids. Armada refuses the job.",
	Example: "initContainers:\n  - resources:\n      requests: {cpu: 1}",
	Check: forPods(func(p *pod) {
		eachResourceList(p, func(s resourceList) {
			milli := s.amounts.Cpu().MilliValue()
			if s.of.Init && milli > 0 && milli%1000 == 0 && *p.settings.AssertInitContainersRequestFractionalCPU {
				finding := p.report(s.pathOf(corev1.ResourceCPU),
					"the cpu %s of init container %q is the whole number %d, and assertInitContainersRequestFractionalCpu is true",
					s.noun, s.of.Name, milli/1000).
					Helpf("use a fraction, such as %dm", milli-100)
				noteSetting(finding,
					"submission.assertInitContainersRequestFractionalCpu", p.stated.AssertInitContainersRequestFractionalCPU != nil)
			}
		})
	}),
}

// repeatAmounts repairs a missing request or limit with its counterpart, unless the limit may also be higher.
func repeatAmounts(p *pod, finding *diag.Finding, missing resourceList, json string) {
	if missing.noun == "request" || len(p.stated.MaxOversubscriptionByResourceRequest) == 0 {
		finding.Repair(diag.Edit{Path: finding.Path, JSON: json})
	}
}
