package manifest

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// fieldSet is the JSON fields of a struct, those of embedded structs included.
type fieldSet struct {
	// names are sorted.
	names []string
	types map[string]reflect.Type
}

var fieldSets sync.Map

func fieldsOf(t reflect.Type) *fieldSet {
	if cached, ok := fieldSets.Load(t); ok {
		return cached.(*fieldSet)
	}
	own := map[string]reflect.Type{}
	set := &fieldSet{types: map[string]reflect.Type{}}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch inner, _ := structIn(field.Type); {
		case name == "" && field.Anonymous && inner != nil:
			maps.Copy(set.types, fieldsOf(inner).types)
		case name == "-" || !field.IsExported():
		case name == "":
			own[field.Name] = field.Type
		default:
			own[name] = field.Type
		}
	}
	maps.Copy(set.types, own)
	set.names = slices.Sorted(maps.Keys(set.types))
	fieldSets.Store(t, set)
	return set
}

// inAnyCase returns the field that differs from name in letter case alone, or else name.
func (s *fieldSet) inAnyCase(name string) string {
	if _, ok := s.types[name]; !ok {
		if i := slices.IndexFunc(s.names, func(field string) bool { return strings.EqualFold(field, name) }); i >= 0 {
			return s.names[i]
		}
	}
	return name
}

// structIn returns the struct that a field holds, or nil, and "[]" if it holds a list of them.
func structIn(t reflect.Type) (inner reflect.Type, index string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		if t.Kind() == reflect.Slice {
			index = "[]"
		}
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || decodesItself(t) {
		return nil, ""
	}
	return t, index
}

// isKubernetes reports whether a struct is Kubernetes' own, of which we have every field.
func isKubernetes(t reflect.Type) bool {
	return strings.HasPrefix(t.PkgPath(), "k8s.io/api/") || strings.HasPrefix(t.PkgPath(), "k8s.io/apimachinery/")
}

// unknown reports a key that the struct has no field for.
func (c *checker) unknown(key *yamldoc.Node, t reflect.Type) {
	rule, format := RuleUnknownField, "unknown field %q in %s"
	switch {
	case c.lax:
		rule, format = RuleDroppedField, "armadactl silently drops the unknown key %q in %s"
	case len(c.parents) == 1 && (key.Value == "apiVersion" || key.Value == "kind"):
		return
	case isKubernetes(t) && c.traits&kinds.KeepsUnknownFields != 0 && !strings.HasPrefix(string(c.path), "metadata"):
		rule, format = RuleMaybeNewerField, "unknown field %q in %s: it is refused or ignored"
	case isKubernetes(t) && t != reflect.TypeFor[metav1.PartialObjectMetadata]():
	case c.traits&kinds.Partial != 0:
		return
	case c.traits&kinds.MayBeNewer != 0:
		rule = RuleMaybeNewerField
		format = "unknown field %q in %s: it is refused unless the operator is newer than the one that willrun knows"
	}
	name := key.Value
	needsHelp := !c.overLimit(rule)
	finding := c.report(rule, key, format, name, placeName(c.parents[len(c.parents)-1].path))
	if !needsHelp {
		return
	}
	known := fieldsOf(t)
	switch home := c.nearestOwner(name); {
	case known.inAnyCase(name) != name:
		finding.Helpf("did you mean %q? Letter case counts", known.inAnyCase(name))
	case known.types[name+"s"] != nil:
		finding.Helpf("did you mean %q?", name+"s")
	case home != "":
		finding.Helpf("%q belongs in %s", name, home)
	case strings.HasPrefix(name, "\u00a0"):
		finding.Helpf("the line is indented with no-break spaces: indent with plain spaces")
	case len(c.parents) == 1 && strings.HasPrefix(name, "x-"):
		finding.Helpf("Kubernetes has no extension fields: put the anchor where the value is first used")
	case len(c.parents) == 1 && name == "NOTES":
		finding.Help = yamldoc.NotesHelp
	default:
		finding.Suggest(name, known.names)
	}
}

func placeName(path string) string {
	if path == "" {
		return "the top level"
	}
	return path
}

// nearestOwner returns the path of the struct nearest to the current one that has a field of this name, or "".
// The search is breadth first, a level of indentation at a time, both up and down.
func (c *checker) nearestOwner(name string) string {
	const maxDistance = 4
	seen := map[reflect.Type]bool{}
	var level []parent
	for distance := 0; distance <= maxDistance; distance++ {
		if i := len(c.parents) - 1 - distance; i >= 0 {
			level = slices.Insert(level, 0, c.parents[i])
		}
		var next []parent
		for _, place := range level {
			if seen[place.Type] {
				continue
			}
			seen[place.Type] = true
			// Far away, a short name is more likely a typo or a coincidence than a misplaced field.
			if fieldsOf(place.Type).types[name] != nil && (distance <= 2 || len(name) > 6) {
				return placeName(place.path)
			}
			next = place.appendChildren(next)
		}
		level = next
	}
	return ""
}

// appendChildren appends the structs that an author may write directly below this one.
func (p parent) appendChildren(children []parent) []parent {
	fields := fieldsOf(p.Type)
	for _, field := range fields.names {
		inner, index := structIn(fields.types[field])
		if inner != nil && field != "status" && field != "ephemeralContainers" {
			children = append(children, parent{inner, string(yamldoc.AppendKey([]byte(p.path), field)) + index})
		}
	}
	return children
}
