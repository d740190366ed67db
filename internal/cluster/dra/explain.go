package dra

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// Passed describes the nodes that meet a condition of Fit, after "have" or "has".
func (s *State) Passed(d *Demand, condition int) string {
	switch {
	case condition < firstRequest:
		return "access to its claims"
	case condition == d.together():
		return "devices that meet its claims together"
	}
	r := d.requests[condition-firstRequest]
	text := "the devices of " + r.String()
	if len(r.alternatives) == 1 {
		text = r.alternatives[0].String()
	}
	if !s.best {
		text += " free"
	}
	return text
}

func (r *request) String() string {
	if len(r.claim.requests) == 1 {
		return r.claim.String()
	}
	return "the request " + r.name + " of " + r.claim.String()
}

func (a *alternative) String() string {
	noun := "matching device"
	if len(a.Selectors) == 0 {
		noun = a.DeviceClassName + " device"
	}
	if a.wantsAll() {
		return "all " + noun + "s"
	}
	return diag.Count(a.minCount(), noun)
}

// Explain says why some nodes all fail a condition of Fit. It returns the claim to blame, and a finding of no rule.
func (s *State) Explain(d *Demand, condition int, nodes []*cluster.Node) (*Claim, *diag.Finding) {
	switch {
	case condition < firstRequest:
		return s.explainClaim(d, condition, nodes[0])
	case condition == d.together():
		return s.explainTogether(d, nodes)
	}
	r := d.requests[condition-firstRequest]
	if len(r.alternatives) == 1 {
		finding := s.explainAlternative(d, r.alternatives[0], nodes)
		finding.Message = r.String() + " " + finding.Message
		return r.claim, finding
	}
	finding := &diag.Finding{Message: fmt.Sprintf("none of the %d alternatives of %s can be met", len(r.alternatives), r)}
	if !s.best {
		finding.Message += " now"
	}
	for i, a := range r.alternatives {
		one := s.explainAlternative(d, a, nodes)
		finding.Notef("alternative %d %s", i+1, one.Message)
		finding.Help = cmp.Or(finding.Help, one.Help)
	}
	return r.claim, finding
}

func (s *State) explainClaim(d *Demand, condition int, node *cluster.Node) (*Claim, *diag.Finding) {
	const maxUsers, maxDevices = resourcev1.ResourceClaimReservedForMaxSize, resourcev1.AllocationResultsMaxSize
	finding := &diag.Finding{}
	for _, claim := range d.Claims {
		switch nodes, users, _ := s.allocationOf(claim); {
		case condition == outOfReach && !selects(nodes, node):
			finding.Message = claim.String() + " is in use, and no node that can reach its devices has room for the pod"
			return claim, finding.Helpf("use a ResourceClaimTemplate, so that each pod gets devices of its own")
		case condition == tooManyUsers && users >= maxUsers:
			finding.Message = fmt.Sprintf("%d pods use %s, which is as many as one claim allows", users, claim)
			return claim, finding
		case condition == tooManyDevices && claim.minCount() > maxDevices:
			finding.Message = fmt.Sprintf("%s asks for %d devices, and one claim can hold %d",
				claim, claim.minCount(), maxDevices)
			return claim, finding.Helpf("ask for fewer, or split it into several claims")
		}
	}
	finding.Message = "its claims cannot be used"
	return d.Claims[0], finding
}

// devicesOn returns each device that one of the nodes can use, once.
func (s *State) devicesOn(d *Demand, nodes []*cluster.Node) (devices []int32) {
	for _, node := range nodes {
		s.load(d.siteOf(node))
		devices = append(devices, d.siteOf(node).devices...)
	}
	slices.Sort(devices)
	return slices.Compact(devices)
}

// explainAlternative narrows the nodes' devices selector by selector, and blames what leaves too few.
// The message lacks its subject.
func (s *State) explainAlternative(d *Demand, a *alternative, nodes []*cluster.Node) *diag.Finding {
	finding, devices := &diag.Finding{}, s.devicesOn(d, nodes)
	all := len(devices)
	tally := []string{"of " + diag.Count(all, "device")}
	for i, selector := range a.selectors() {
		expression, ofClass := selector.CEL.Expression, i < len(a.class.Spec.Selectors)
		results := s.catalog.evaluate(expression)
		left := slices.DeleteFunc(slices.Clone(devices), func(device int32) bool { return results[device] != match })
		if len(left) == 0 && len(devices) > 0 {
			s.blameSelector(finding, a, expression, ofClass, devices)
			return s.pointElsewhere(finding, a)
		}
		if ofClass {
			tally = append(tally[:1], fmt.Sprintf("%d %s of the class", len(left), diag.Verb(len(left), "is", "are")))
		} else {
			tally = append(tally,
				fmt.Sprintf("%d %s %s", len(left), diag.Verb(len(left), "matches", "match"), oneLine(expression)))
		}
		devices = left
	}
	if len(devices) == 0 {
		finding.Message = fmt.Sprintf("asks for the DeviceClass %s, and no matching node has any device", a.DeviceClassName)
		return s.pointElsewhere(finding, a)
	}
	s.blameCount(finding, d, a, nodes)
	if len(devices) < all {
		finding.Notef("%s", strings.Join(tally, ", "))
	}
	return finding
}

func oneLine(expression string) string { return strings.Join(strings.Fields(expression), " ") }

// pointElsewhere says so when the devices exist on nodes that something else rules out.
func (s *State) pointElsewhere(finding *diag.Finding, a *alternative) *diag.Finding {
	if i := slices.Index(a.results, match); i >= 0 {
		finding.Helpf("other nodes have such devices, in the pool %s: check the node selector and the other requests",
			s.catalog.devices[i].pool.name)
	}
	return finding
}

func (s *State) blameSelector(finding *diag.Finding, a *alternative, expression string, ofClass bool, devices []int32) {
	program, results := compiled().GetOrCompile(expression), s.catalog.evaluate(expression)
	count := "all " + diag.Count(len(devices), "device")
	if len(devices) == 1 {
		count = "the only device"
	}
	switch {
	case ofClass:
		finding.Message = fmt.Sprintf("asks for the DeviceClass %s, whose selector rules out %s of the matching nodes",
			a.DeviceClassName, count)
		finding.Notef("the class selects %s", oneLine(expression))
	case !slices.ContainsFunc(devices, func(i int32) bool { return results[i] != failure }):
		_, _, err := run(program, s.catalog.devices[devices[0]])
		finding.Message = fmt.Sprintf("selects %s, which fails on %s of %s: %v",
			oneLine(expression), count, a.DeviceClassName, err)
	default:
		finding.Message = fmt.Sprintf("selects %s, which rules out %s of %s",
			oneLine(expression), count, a.DeviceClassName)
	}
	reads := readsOf(program)
	for _, f := range reads.fields {
		values := s.valuesOf(f, devices)
		if len(values) == 0 {
			names := s.namesLike(f, devices)
			finding.Notef("none of them has %s", f.qualified).Helpf("use one that they have: %s", diag.Choice(names))
			suggestName(finding, f, names)
			return
		}
		finding.Notef("the values that they have for %s: %s", f.name, diag.List(values))
		if !ofClass {
			suggestValue(finding, f, s.literalsFor(f, reads, devices), values)
		}
	}
}

// literalsFor returns the strings that a selector may compare a field with. A version or a number is no misspelling.
func (s *State) literalsFor(f deviceField, r reads, devices []int32) []string {
	isString := func(i int32) bool { return bytes.HasPrefix(f.appendValue(nil, s.catalog.devices[i]), []byte("s")) }
	if f.capacity || !slices.ContainsFunc(devices, isString) {
		return nil
	}
	return r.strings
}

// valuesOf returns the values that devices have for a field, sorted.
func (s *State) valuesOf(f deviceField, devices []int32) []string {
	values := map[string]bool{}
	var value []byte
	for _, i := range devices {
		value = f.appendValue(value[:0], s.catalog.devices[i])
		if len(value) > 0 && !values[string(value[1:])] {
			values[string(value[1:])] = true
		}
	}
	if !f.capacity {
		return slices.Sorted(maps.Keys(values))
	}
	return slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		// Both were written from quantities. The largest comes first.
		x, _ := resource.ParseQuantity(a)
		y, _ := resource.ParseQuantity(b)
		return cmp.Or(y.Cmp(x), cmp.Compare(a, b))
	})
}

// namesLike returns the attributes, or else the capacities, that some devices have, without the field's own domain.
func (s *State) namesLike(f deviceField, devices []int32) []string {
	const maxDevices = 256
	names := map[string]bool{}
	for _, i := range devices[:min(len(devices), maxDevices)] {
		d := s.catalog.devices[i]
		keys := maps.Keys(d.Attributes)
		if f.capacity {
			keys = maps.Keys(d.Capacity)
		}
		for key := range keys {
			name := string(key)
			if !strings.Contains(name, "/") {
				name = d.pool.driver + "/" + name
			}
			names[strings.TrimPrefix(name, f.domain+"/")] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// suggestName prefers a name that contains the written one: "productName" for "product", or the same in another domain.
func suggestName(finding *diag.Finding, f deviceField, names []string) {
	if !suggestContaining(finding, string(f.name), names) {
		finding.Suggest(string(f.name), names)
	}
}

func suggestValue(finding *diag.Finding, f deviceField, literals, values []string) {
	if f.capacity {
		finding.Helpf("the largest %s is %s", f.name, values[0])
		return
	}
	for _, literal := range literals {
		if literal != f.domain && literal != string(f.name) && !slices.Contains(values, literal) &&
			!suggestContaining(finding, literal, values) {
			finding.Suggest(literal, values)
		}
	}
	if finding.Help == "" {
		finding.Helpf("select one of those values")
	}
}

// suggestContaining suggests the first candidate that contains a text, but for case and punctuation.
func suggestContaining(finding *diag.Finding, written string, candidates []string) bool {
	fold := func(text string) string {
		return strings.ToLower(strings.NewReplacer(" ", "", "-", "", "_", "").Replace(text))
	}
	const minLength = 2
	wanted := fold(written)
	at := slices.IndexFunc(candidates, func(candidate string) bool { return strings.Contains(fold(candidate), wanted) })
	if at < 0 || len(wanted) < minLength {
		return false
	}
	finding.Helpf("did you mean %q?", candidates[at])
	return true
}

// blameCount explains a request whose selectors do match devices.
func (s *State) blameCount(finding *diag.Finding, d *Demand, a *alternative, nodes []*cluster.Node) {
	most, best := -1, nodes[0]
	for _, node := range nodes {
		if free := s.free(a, d.siteOf(node)); free > most {
			most, best = free, node
		}
	}
	finding.Message = fmt.Sprintf("asks for %s, and %s", a, s.mostOnANode(most))
	if most > 0 {
		finding.Message += " (" + best.Name() + ")"
		if s.best {
			finding.Helpf("ask for at most %d", most)
		}
	}
	s.noteObstacles(finding, a, s.devicesOn(d, nodes))
}

// mostOnANode says how many devices of some sort the best node has.
func (s *State) mostOnANode(most int) string {
	text := "no node has any"
	if most > 0 {
		text = fmt.Sprintf("no node has more than %d", most)
	}
	if !s.best {
		text += " free now"
	}
	return text
}

// noteObstacles says what keeps matching devices from a request, other than pods that will finish.
func (s *State) noteObstacles(finding *diag.Finding, a *alternative, devices []int32) {
	first := func(test func(i int32) bool) (device, bool) {
		at := slices.IndexFunc(devices, func(i int32) bool { return a.results[i] >= tainted && test(i) })
		if at < 0 {
			return device{}, false
		}
		return s.catalog.devices[devices[at]], true
	}
	if d, ok := first(func(i int32) bool { return a.results[i] == tainted || !s.best && a.results[i] == unhealthy }); ok {
		result, taint := a.tolerates(d)
		finding.Notef("that leaves out devices with a taint, such as %s on %s of the pool %s", taint.Key, d.Name, d.pool.name)
		if s.best && result == tainted {
			finding.Helpf("if it may use those, add {key: %s, operator: Exists} to the tolerations of the claim's request",
				taint.Key)
		}
	}
	if d, ok := first(func(i int32) bool { return !s.best && s.catalog.devices[i].pool.incomplete }); ok {
		finding.Notef("the driver has not published all of the pool %s yet", d.pool.name)
	}
	if _, ok := first(func(i int32) bool { return s.taken[i] }); ok && s.best {
		finding.Notef("DaemonSet and static pods hold some of the devices")
	} else if ok {
		finding.Notef("the scheduler does not preempt pods to free devices")
	}
}

// explainTogether is for nodes that have enough devices for each request alone.
func (s *State) explainTogether(d *Demand, nodes []*cluster.Node) (*Claim, *diag.Finding) {
	free := ""
	if !s.best {
		free = " free now"
	}
	for _, claim := range d.Claims {
		if short := s.nearestMiss(d, claim, nodes); short != nil {
			relation, name := "the same", short.MatchAttribute
			if name == nil {
				relation, name = "a different", short.DistinctAttribute
			}
			return claim, &diag.Finding{Message: fmt.Sprintf("%s asks for %s with %s %s, and %s",
				claim, diag.Count(short.needs, "device"), relation, ptr.Deref(name, ""), s.mostOnANode(short.has))}
		}
	}
	devices := s.devicesOn(d, nodes)
	finding := &diag.Finding{Message: "no node has devices" + free + " that meet all of its claims' requests together"}
	for _, r := range d.requests {
		s.noteLimits(finding, r, devices)
	}
	return d.Claims[0], finding
}

// nearestMiss returns the constraint of a claim that comes nearest to being met, if one is broken on each node.
func (s *State) nearestMiss(d *Demand, claim *Claim, nodes []*cluster.Node) (nearest *shortConstraint) {
	if len(claim.Spec.Devices.Constraints) == 0 {
		return nil
	}
	seen := map[string]bool{}
	for _, node := range nodes {
		s.signature = s.AppendSignature(s.signature[:0], d, node)
		if seen[string(s.signature)] {
			continue
		}
		seen[string(s.signature)] = true
		short := s.brokenConstraint(claim, d.siteOf(node))
		if short == nil {
			return nil
		}
		if nearest == nil || short.has > nearest.has {
			nearest = short
		}
	}
	return nearest
}

// noteLimits says what a request needs, beyond a number of devices.
func (s *State) noteLimits(finding *diag.Finding, r *request, devices []int32) {
	a := r.alternatives[0]
	matching := slices.DeleteFunc(slices.Clone(devices), func(i int32) bool { return a.results[i] < tainted })
	if len(matching) == 0 {
		return
	}
	first := s.catalog.devices[matching[0]]
	text := fmt.Sprintf("%s asks for %s", r, a)
	switch {
	case a.Capacity != nil:
		for _, name := range slices.Sorted(maps.Keys(a.Capacity.Requests)) {
			asked, f := a.Capacity.Requests[name], deviceField{capacity: true, qualified: name}
			has := cmp.Or(diag.List(s.valuesOf(f, matching)), "none")
			text += fmt.Sprintf(", with %s of %s (they have %s)", &asked, name, has)
		}
	case len(first.ConsumesCounters) > 0:
		text += ", and those are partitions that overlap with others"
	}
	finding.Notef("%s", text)
}
