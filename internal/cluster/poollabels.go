package cluster

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
)

// Requirement is a condition on one label of a node.
type Requirement = corev1.NodeSelectorRequirement

// Exists returns the requirement that a node has a label, with any value.
func Exists(key string) Requirement {
	return Requirement{Key: key, Operator: corev1.NodeSelectorOpExists}
}

// Meets reports whether a label, or its lack, meets a requirement. Karpenter's Gte and Lte count too.
func Meets(r Requirement, value string, present bool) bool {
	switch r.Operator {
	case corev1.NodeSelectorOpIn:
		return present && slices.Contains(r.Values, value)
	case corev1.NodeSelectorOpNotIn:
		return !present || !slices.Contains(r.Values, value)
	case corev1.NodeSelectorOpExists:
		return present
	case corev1.NodeSelectorOpDoesNotExist:
		return !present
	}
	if !present || len(r.Values) != 1 {
		return false
	}
	number, errNumber := strconv.ParseInt(value, 10, 64)
	bound, errBound := strconv.ParseInt(r.Values[0], 10, 64)
	switch {
	case errNumber != nil || errBound != nil:
		return false
	case number > bound:
		return r.Operator == corev1.NodeSelectorOpGt || r.Operator == "Gte"
	case number < bound:
		return r.Operator == corev1.NodeSelectorOpLt || r.Operator == "Lte"
	}
	return r.Operator == "Gte" || r.Operator == "Lte"
}

// MeetsAll reports whether a value of one label meets each requirement on that label. "" is the lack of it.
func MeetsAll(requirements []Requirement, key, value string) bool {
	return !slices.ContainsFunc(requirements, func(r Requirement) bool {
		return r.Key == key && !Meets(r, value, value != "")
	})
}

// NamedValues returns the values that requirements name for a label, and enough near their bounds that one is not
// excluded, unless all are.
func NamedValues(requirements []Requirement, key string) (values []string) {
	reach := int64(1)
	for _, r := range requirements {
		if r.Key == key && r.Operator == corev1.NodeSelectorOpNotIn {
			reach += int64(len(r.Values))
		}
	}
	for _, r := range requirements {
		if r.Key != key || len(r.Values) == 0 || r.Operator == corev1.NodeSelectorOpNotIn {
			continue
		}
		if r.Operator == corev1.NodeSelectorOpIn {
			values = append(values, r.Values...)
		} else if bound, err := strconv.ParseInt(r.Values[0], 10, 63); err == nil {
			for number := bound - reach; number <= bound+reach; number++ {
				values = append(values, strconv.FormatInt(number, 10))
			}
		}
	}
	return values
}

// LabelMatch is how far a pool's new nodes meet some requirements, whatever their machine.
type LabelMatch struct {
	pool *Pool
	// Choices has, for each label that the autoscaler picks, the values that would do.
	Choices map[string][]string
	// OnMachine are the requirements that the pool leaves to the machine.
	OnMachine []Requirement
	// open tells those of them that a machine without the label may yet meet.
	open []bool
	// Unmet is a requirement that no new node meets, and Doubtful one that it may or may not.
	Unmet, Doubtful *Requirement
}

// Match holds requirements against the pool's labels and choices.
func (p *Pool) Match(requirements []Requirement) LabelMatch {
	asked := slices.Clone(requirements)
	for i := range asked {
		asked[i].Key = cmp.Or(p.Aliases[asked[i].Key], asked[i].Key)
	}
	match := LabelMatch{pool: p}
	for i, r := range asked {
		value, fixed := p.Labels[r.Key]
		if r.Key == corev1.LabelHostname && !fixed {
			// Every node has one, which no pod can know.
			value, fixed = "\x00", true
		}
		switch {
		case fixed && !Meets(r, value, true):
			match.Unmet = &requirements[i]
		case fixed || match.choose(asked, i):
		default:
			match.OnMachine, match.open = append(match.OnMachine, r), append(match.open, p.mayHave(r))
		}
		if match.Unmet != nil {
			break
		}
	}
	return match
}

// choose reports whether the autoscaler picks the label of a requirement.
func (m *LabelMatch) choose(asked []Requirement, at int) bool {
	key := asked[at].Key
	if _, done := m.Choices[key]; done || m.pool.Choices == nil {
		return done
	}
	values, chosen := m.pool.Choices(key, NamedValues(asked, key))
	if !chosen {
		return false
	}
	suited := []string{}
	for _, value := range values {
		if MeetsAll(asked, key, value) && !slices.Contains(suited, value) {
			suited = append(suited, value)
		}
	}
	if m.Choices == nil {
		m.Choices = map[string][]string{}
	}
	m.Choices[key] = suited
	if len(suited) > 0 {
		return true
	}
	m.Doubtful = &asked[at]
	for i, r := range asked {
		if r.Key == key && !m.pool.mayHave(r) {
			m.Unmet = &asked[i]
		}
	}
	return true
}

func (p *Pool) mayHave(r Requirement) bool { return p.MayHave != nil && p.MayHave(r) }

// On returns a requirement that a new node with a machine's labels does not meet, and one that it may or may not.
func (m *LabelMatch) On(machineLabels map[string]string) (unmet, doubtful *Requirement) {
	if m.Unmet != nil {
		return m.Unmet, nil
	}
	doubtful = m.Doubtful
	for i, r := range m.OnMachine {
		value, present := machineLabels[r.Key]
		switch {
		case Meets(r, value, present):
		case !present && m.open[i]:
			doubtful = &m.OnMachine[i]
		default:
			return &m.OnMachine[i], nil
		}
	}
	return nil, doubtful
}

// AsksForMissingLabel reports whether a requirement needs a label that none of the pool's machines has.
func (m *LabelMatch) AsksForMissingLabel() bool {
	if m.Unmet != nil && m.Choices[m.Unmet.Key] != nil {
		values, _ := m.pool.Choices(m.Unmet.Key, nil)
		return slices.Equal(values, []string{""})
	}
	return m.Unmet == nil && slices.ContainsFunc(m.OnMachine, func(r Requirement) bool {
		hasIt := func(machine Machine) bool { return machine.Labels[r.Key] != "" }
		return !Meets(r, "", false) && !slices.ContainsFunc(m.pool.ListedMachines(), hasIt)
	})
}

// BestMatch returns the first of several matches that a machine meets for certain. Failing that, it returns one
// that it may meet, with the requirement in doubt, or else nil.
func BestMatch(matches []LabelMatch, machine *Machine) (best *LabelMatch, doubtful *Requirement) {
	for i := range matches {
		switch unmet, doubt := matches[i].On(machine.Labels); {
		case unmet != nil:
		case doubt == nil:
			return &matches[i], nil
		case best == nil:
			best, doubtful = &matches[i], doubt
		}
	}
	return best, doubtful
}

// MayMatch reports whether any new node of the pool could meet the requirements.
func (p *Pool) MayMatch(requirements []Requirement) bool {
	match := p.Match(requirements)
	if _, unlisted := match.Unlisted(); unlisted {
		return true
	}
	return slices.ContainsFunc(p.ListedMachines(), func(machine Machine) bool {
		unmet, _ := match.On(machine.Labels)
		return unmet == nil
	})
}

// MayGain reports whether the autoscaler may start a node for a pod that needs a label, of whatever value.
func (p *Pool) MayGain(key string) bool {
	match := p.Match([]Requirement{Exists(key)})
	return match.Unmet == nil
}

// Unlisted reports whether a machine that the pool does not list may meet the requirements.
func (m *LabelMatch) Unlisted() (UnlistedMachine, bool) {
	if m.Unmet != nil || m.pool.Unlisted == nil {
		return UnlistedMachine{}, false
	}
	return m.pool.Unlisted(m.OnMachine)
}

// ListedMachines returns the pool's Machines, if it has any.
func (p *Pool) ListedMachines() []Machine {
	if p.Machines == nil {
		return nil
	}
	return p.Machines()
}

// Equalities returns a node selector as requirements, sorted by key.
func Equalities(nodeSelector map[string]string) (requirements []Requirement) {
	for key, value := range nodeSelector {
		requirements = append(requirements, Requirement{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{value}})
	}
	slices.SortFunc(requirements, func(a, b Requirement) int { return cmp.Compare(a.Key, b.Key) })
	return requirements
}

// AllOf returns the selector that asks for all of the requirements, or nil when there are none.
func AllOf(requirements ...Requirement) *corev1.NodeSelector {
	if len(requirements) == 0 {
		return nil
	}
	return &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: requirements}}}
}

// These bound the work for a pod with huge selectors: the product of their terms, and the values in one way.
const maxAlternatives, maxValues = 64, 1500

// Alternatives returns the ways in which a node that does not exist yet can meet some requirements and a term of
// each selector. A selector may be nil. What is beyond the bounds is left out, so a way may ask for too little.
func Alternatives(always []Requirement, selectors ...*corev1.NodeSelector) [][]Requirement {
	ways := [][]Requirement{withinMaxValues(always)}
	for _, selector := range selectors {
		if selector == nil || len(ways)*len(selector.NodeSelectorTerms) > maxAlternatives {
			continue
		}
		var next [][]Requirement
		for _, term := range selector.NodeSelectorTerms {
			namesNode := func(r Requirement) bool { return r.Operator == corev1.NodeSelectorOpIn }
			if len(term.MatchExpressions)+len(term.MatchFields) == 0 || slices.ContainsFunc(term.MatchFields, namesNode) {
				continue
			}
			for _, way := range ways {
				next = append(next, withinMaxValues(slices.Concat(way, term.MatchExpressions)))
			}
		}
		ways = next
	}
	return ways
}

func withinMaxValues(requirements []Requirement) (kept []Requirement) {
	values := 0
	for _, r := range requirements {
		if size := max(len(r.Values), 1); values+size <= maxValues {
			kept, values = append(kept, r), values+size
		}
	}
	return kept
}
