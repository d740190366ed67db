//go:build integration

package upstream

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
)

// tree is a JSON object. Mutations work on these and not on willrun's types, which may lack a field of upstream's.
type tree = map[string]any

// These lie on both sides of the bounds that validation has.
var (
	numbers = []int64{-2, -1, 0, 0, 1, 1, 2, 3, 4, 7, 8, 64, 65, 100, 101, 255, 256, 1025, math.MaxInt32}
	words   = []string{
		"", " ", "a", "A", "7", "0", "-1", "a-b", "a_b", "a.b", "a b", "a:b", "a/b", "-a", "a-", "é", "example.com/a",
		"0%", "25%", "100%", "101%", "true", "5m", "-5m", "500m", "1Ti", "20Gi", "[a", "a: b",
	}
	lengths = []int{15, 16, 40, 47, 48, 53, 54, 63, 64, 128, 129, 256}
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// site is a field or an item that can be changed.
type site struct {
	// place is its path, without the indexes of lists.
	place  string
	value  any
	set    func(any)
	remove func()
}

// sameInAllKinds lets the clusters of a RayJob and a RayService share values.
var sameInAllKinds = strings.NewReplacer("rayClusterConfig", "rayClusterSpec")

// sitesOf lists the parts of an object, other than its kind, its namespace, images and a Shoot's networks.
func sitesOf(object tree) (all []site) {
	var walk func(s site)
	walk = func(s site) {
		all = append(all, s)
		switch value := s.value.(type) {
		case tree:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				if !slices.Contains([]string{"apiVersion", "kind", "namespace", "image", "infrastructureConfig"}, key) {
					walk(site{
						sameInAllKinds.Replace(s.place + "." + key), value[key],
						func(next any) { value[key] = next }, func() { delete(value, key) },
					})
				}
			}
		case []any:
			for i, item := range value {
				walk(site{
					s.place + "[]", item, func(next any) { value[i] = next },
					func() { s.set(slices.Delete(slices.Clone(value), i, i+1)) },
				})
			}
		}
	}
	walk(site{value: object})
	return all[1:]
}

// mutator changes objects with made-up values, and with the values that other objects have in the same place.
type mutator struct {
	seen map[string][]any
	// open tells the places that may be changed.
	open func(place string) bool
}

func (m mutator) learn(object tree) {
	for _, s := range sitesOf(object) {
		m.seen[s.place] = append(m.seen[s.place], s.value)
	}
}

func (m mutator) mutate(random *rand.Rand, object tree) {
	sites := slices.DeleteFunc(sitesOf(object), func(s site) bool { return !m.open(s.place) })
	if len(sites) == 0 {
		return
	}
	s := pick(random, sites...)
	other := s.value
	if seen := m.seen[s.place]; len(seen) > 0 {
		other = runtime.DeepCopyJSONValue(pick(random, seen...))
	}
	if random.IntN(8) == 0 {
		s.remove()
		return
	}
	switch value := s.value.(type) {
	case tree:
		if from, _ := other.(tree); len(from) > 0 {
			key := pick(random, slices.Sorted(maps.Keys(from))...)
			value[key] = from[key]
		}
	case []any:
		if from, _ := other.([]any); len(from) > 0 {
			s.set(append(value, pick(random, from...)))
		}
	case bool:
		s.set(!value)
	case int64:
		s.set(pick[any](random, other, value+1, value-1, pick(random, numbers...), pick(random, numbers...)))
	case float64:
		s.set(pick(random, -0.5, 0.5, 1.5))
	case string:
		s.set(pick[any](random, other, other, other, pick(random, words...), pick(random, words...),
			strings.Repeat("a", pick(random, lengths...)), pick(random, strings.ToUpper(value), value+"x", value+"-")))
	}
}
