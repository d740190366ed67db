//go:build integration

package mutation

import (
	"encoding/json"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/willrun/willrun/internal/kinds"
)

// These lie on both sides of the bounds that validation has.
var (
	numbers = []int64{
		-1, 0, 1, 2, 3, 4, 5, 30, 31, 100, 101, 255, 256, 511, 512, 599, 600, 644, 8000, 9400, 10_001, 65535, 65536,
		100_000, 100_001, 1_000_000_001, math.MaxInt32, math.MaxInt32 + 1, 1<<32 + 1,
	}
	amounts = []string{
		"-1", "0", "1n", "1m", "500m", "1", "1000m", "1500m", "2", "3", "5", "1k",
		"1Mi", "3Mi", "64Mi", "128Mi", "1Gi", "16G", "16Gi", "1Ti", "1E",
	}
	words = []string{
		"", " ", "a", "A", "7", "8000", "a-b", "a--b", "a_b", "a.b", "a b", "a=b", "a/b", "a/b/c", "-a", "a-", "_a",
		".", "..", "..a", "../a", "a/../b", "/", "/a", "é", "a\n", "example.com/a", "Example.com/a", "kubernetes.io/a",
		"0%", "100%", "101%", "0-3", "2,1",
		"* * * * *", "60 * * * *", "@every 1h", "TZ=UTC 0 0 * * *", "UTC", "Local", "America/New_York",
		"192.0.2.1", "192.000.2.1", "None", `a\b`, "localhost/a", "unconfined", "CAP_SYS_ADMIN", "orphan",
		"job-name", "controller-uid",
		"spec.host", "status.phase", "status.podIPs", "metadata.annotations['A/b']", "limits.hugepages-2Mi",
	}
	resourceNames = []string{
		"cpu", "memory", "storage", "ephemeral-storage", "pods", "gpu", "nvidia.com/gpu", "requests.nvidia.com/gpu",
		"requests.cpu", "hugepages-1Gi", "hugepages-2Mi", "hugepages-x", "kubernetes.io/battery",
	}
	lengths = []int{15, 16, 51, 52, 53, 58, 61, 62, 63, 64, 253, 254}
)

// schema is the part of the server's OpenAPI document that says which fields it has and which values they take.
type schema map[string]struct {
	Properties map[string]struct {
		Enum  []string
		Items struct{ Enum []string }
	}
}

// site is a field, item or entry that can be changed.
type site struct {
	value reflect.Value
	enum  []string
}

type mutator struct {
	*rand.Rand
	schema          schema
	present, absent []site
	// texts are those that the object holds. Reusing one makes duplicates and references.
	texts []string
}

// mutate changes, removes or adds one field.
func mutate(random *rand.Rand, schema schema, object kinds.Object) {
	m := &mutator{Rand: random, schema: schema}
	m.collect(site{value: reflect.ValueOf(object).Elem()})
	if m.IntN(4) == 0 {
		m.fill(pick(random, m.absent...), 3)
	} else {
		m.change(pick(random, m.present[1:]...))
	}
}

func isLeaf(of reflect.Type) bool {
	return of == reflect.TypeFor[resource.Quantity]() || of == reflect.TypeFor[intstr.IntOrString]()
}

// fields returns those of a struct that the server knows and that are an author's to write.
func (m *mutator) fields(value reflect.Value, model string) (sites []site) {
	for field, value := range value.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		property, known := m.schema[model].Properties[name]
		switch {
		case field.Type == reflect.TypeFor[metav1.TypeMeta](), name == "status" && value.Kind() == reflect.Struct:
		case model == modelOf(reflect.ValueOf(metav1.ObjectMeta{})) &&
			!slices.Contains([]string{"name", "generateName", "labels", "annotations", "finalizers", "ownerReferences"}, name):
		case name == "":
			sites = append(sites, m.fields(value, model)...)
		case known:
			sites = append(sites, site{value, slices.Concat(property.Enum, property.Items.Enum)})
		}
	}
	return sites
}

func modelOf(value reflect.Value) string {
	return value.Interface().(interface{ OpenAPIModelName() string }).OpenAPIModelName()
}

func (m *mutator) collect(s site) {
	if s.value.IsZero() {
		m.absent = append(m.absent, s)
		return
	}
	m.present = append(m.present, s)
	switch value := reflect.Indirect(s.value); {
	case isLeaf(value.Type()):
	case value.Kind() == reflect.String:
		m.texts = append(m.texts, value.String())
	case value.Kind() == reflect.Struct:
		for _, field := range m.fields(value, modelOf(value)) {
			m.collect(field)
		}
	case value.Kind() == reflect.Slice && value.Type().Elem().Kind() != reflect.Uint8:
		for i := range value.Len() {
			m.collect(site{value.Index(i), s.enum})
		}
	case value.Kind() == reflect.Map:
		// Map entries are not addressable, so the map itself is listed, once for each key and each value.
		for _, key := range sortedKeys(value) {
			m.texts = append(m.texts, key.String())
			m.present = append(m.present, s, s)
		}
	}
}

func sortedKeys(value reflect.Value) []reflect.Value {
	return slices.SortedFunc(value.Seq(), func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
}

func (m *mutator) change(s site) {
	value := reflect.Indirect(s.value)
	switch kind := value.Kind(); {
	case m.IntN(6) == 0:
		s.value.SetZero()
	case kind == reflect.Struct && !isLeaf(value.Type()):
		if fields := m.fields(value, modelOf(value)); len(fields) > 0 {
			m.fill(pick(m.Rand, fields...), 3)
		}
	case kind == reflect.Slice && value.Len() > 0 && m.IntN(2) == 0:
		// A copy of an item. It shares memory with the first, which does no harm.
		value.Set(reflect.Append(value, value.Index(m.IntN(value.Len()))))
	case kind == reflect.Map && value.Len() > 0 && m.IntN(4) > 0:
		key := pick(m.Rand, sortedKeys(value)...)
		entry := reflect.New(value.Type().Elem()).Elem()
		entry.Set(value.MapIndex(key))
		if m.IntN(2) == 0 {
			value.SetMapIndex(key, reflect.Value{})
			key = m.key(value.Type(), key.String())
		} else {
			m.fill(site{value: entry}, 1)
		}
		value.SetMapIndex(key, entry)
	default:
		m.fill(s, 3)
	}
}

// fill gives a site a new value, or one more item, nested no deeper than depth.
func (m *mutator) fill(s site, depth int) {
	switch value := s.value; {
	case value.Type() == reflect.TypeFor[resource.Quantity]():
		value.Set(reflect.ValueOf(resource.MustParse(pick(m.Rand, amounts...))))
	case value.Type() == reflect.TypeFor[intstr.IntOrString]():
		old := value.Interface().(intstr.IntOrString)
		number := intstr.FromInt32(int32(pick(m.Rand, numbers...)))
		text := intstr.FromString(m.text(old.StrVal, nil))
		value.Set(reflect.ValueOf(pick(m.Rand, number, text)))
	case value.Kind() == reflect.Pointer:
		if value.IsNil() {
			value.Set(reflect.New(value.Type().Elem()))
		}
		m.fill(site{value.Elem(), s.enum}, depth)
	case value.Kind() == reflect.String:
		value.SetString(m.text(value.String(), s.enum))
	case value.Kind() == reflect.Bool:
		value.SetBool(!value.Bool() && m.IntN(4) > 0)
	case value.CanInt():
		value.SetInt(pick(m.Rand, pick(m.Rand, numbers...), pick(m.Rand, numbers...), value.Int()+1, value.Int()-1))
	case value.Kind() == reflect.Slice:
		value.Set(reflect.Append(value, reflect.Zero(value.Type().Elem())))
		m.fill(site{value.Index(value.Len() - 1), s.enum}, depth)
	case value.Kind() == reflect.Map:
		if value.IsNil() {
			value.Set(reflect.MakeMap(value.Type()))
		}
		entry := reflect.New(value.Type().Elem()).Elem()
		m.fill(site{value: entry}, depth)
		value.SetMapIndex(m.key(value.Type(), ""), entry)
	case value.Kind() == reflect.Struct && depth > 0:
		fields := m.fields(value, modelOf(value))
		for _, field := range fields {
			if m.IntN(len(fields)) < 2 {
				m.fill(field, depth-1)
			}
		}
	}
}

func (m *mutator) key(of reflect.Type, old string) reflect.Value {
	var likely []string
	if of.Elem() == reflect.TypeFor[resource.Quantity]() {
		likely = resourceNames
	}
	return reflect.ValueOf(m.text(old, likely)).Convert(of.Key())
}

func (m *mutator) text(old string, likely []string) string {
	switch choice := m.IntN(10); {
	case len(likely) > 0 && m.IntN(3) > 0:
		return pick(m.Rand, likely...)
	case choice < 2:
		return pick(m.Rand, m.texts...)
	case choice < 4 && old != "":
		return pick(m.Rand, strings.ToUpper(old), strings.ToLower(old),
			old[1:], old+"x", old+" ", old+"-", old+".a", "/"+old, old+"/..")
	case choice < 5:
		return strings.Repeat("a", pick(m.Rand, lengths...))
	}
	return pick(m.Rand, words...)
}

// mistype makes a mistake that the typed object cannot hold: a value of another type, a null, or a misspelled field.
func mistype(random *rand.Rand, manifest []byte) []byte {
	tree := parse(manifest)
	part := pick(random, parts(tree)...)
	if part.key != "" && random.IntN(3) == 0 {
		part.parent[pick(random, part.key+"s", strings.ToUpper(part.key))] = part.parent[part.key]
		delete(part.parent, part.key)
	} else {
		part.set(pick[any](random, nil, true, 1, 1.5, "1", "", "16GB", []any{}, []any{"a"}, map[string]any{}))
	}
	return encode(tree)
}

func parse(manifest []byte) (tree map[string]any) {
	decoder := json.NewDecoder(strings.NewReader(string(manifest)))
	decoder.UseNumber()
	must(0, decoder.Decode(&tree))
	return tree
}

// part is a field of a JSON tree, or an item of one.
type part struct {
	parent map[string]any
	key    string
	set    func(any)
	remove func()
}

// parts lists all but the object's kind and status, the outer ones first.
func parts(tree map[string]any) (all []part) {
	for queue := []map[string]any{tree}; len(queue) > 0; queue = queue[1:] {
		parent := queue[0]
		isRoot := len(all) == 0
		for _, key := range slices.Sorted(maps.Keys(parent)) {
			if isRoot && (key == "apiVersion" || key == "kind" || key == "status") {
				continue
			}
			all = append(all, part{parent, key, func(value any) { parent[key] = value }, func() { delete(parent, key) }})
			fields, items := childParts(parent, key)
			queue = append(queue, fields...)
			all = append(all, items...)
		}
	}
	return all
}

// childParts returns the JSON objects directly below a field and, if it is a list, its items.
func childParts(parent map[string]any, key string) (objects []map[string]any, items []part) {
	switch value := parent[key].(type) {
	case map[string]any:
		objects = append(objects, value)
	case []any:
		for i, item := range value {
			items = append(items, part{
				set:    func(item any) { value[i] = item },
				remove: func() { parent[key] = slices.Delete(slices.Clone(value), i, i+1) },
			})
			if inner, ok := item.(map[string]any); ok {
				objects = append(objects, inner)
			}
		}
	}
	return objects, items
}

// shrink removes parts of a manifest for as long as it keeps a property.
func shrink(manifest []byte, keeps func([]byte) bool) []byte {
	for i := 0; ; {
		tree := parse(manifest)
		all := parts(tree)
		if i >= len(all) {
			return manifest
		}
		all[i].remove()
		if keeps(encode(tree)) {
			manifest = encode(tree)
		} else {
			i++
		}
	}
}
