package manifest

import (
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// mention says that a chunk has the text "kind: NAME" somewhere, and so may be an object of that kind.
type mention struct {
	// kind is "" where the name is behind an alias, an anchor or a tag, and may be any.
	kind  string
	chunk int
}

func (s *source) kinds() []mention {
	s.findMentions.Do(func() {
		var buffer []byte
		if s.data == nil {
			buffer = make([]byte, batchBytes)
		}
		for b := range s.batches {
			// Each reports an unreadable file.
			_ = b.read(buffer, func(i int, text []byte) {
				first := len(s.mentions)
				add := func(name string) {
					next := mention{strings.TrimSuffix(name, "List"), i}
					if strings.ContainsAny(name, "*&!|>") {
						next.kind = ""
					} else if next.kind == "" {
						return
					}
					if own := s.mentions[first:]; !slices.Contains(own[max(0, len(own)-8):], next) {
						s.mentions = append(s.mentions, next)
					}
				}
				for name := range yamldoc.Mentions(text, "kind") {
					add(name)
				}
				if list := s.chunks[i].List; list != nil {
					add(list.Kind)
				}
			})
		}
	})
	return s.mentions
}

// Inputs returns the function that finds the set's objects of a kind, in any of its versions, with their namespace
// filled in. It is safe to call from the work of Each, and parses only the documents that mention the kind.
func (s *Set) Inputs(defaultNamespace string) func(*kinds.Kind) []kinds.Object {
	return func(kind *kinds.Kind) (found []kinds.Object) {
		collect := func(o *Object) {
			if o.Type == nil || o.Type.GroupKind() != kind.GroupKind() {
				return
			}
			if o.decode(); kinds.Of(o.Value).Type != kind.Type {
				return
			}
			if kind.Is(kinds.ClusterScoped) {
				o.Value.SetNamespace("")
			} else if o.Value.GetNamespace() == "" {
				o.Value.SetNamespace(defaultNamespace)
			}
			found = append(found, o.Value)
		}
		for _, file := range s.sources {
			parsed := -1
			for _, m := range file.kinds() {
				if m.chunk == parsed || m.kind != kind.Kind && m.kind != "" {
					continue
				}
				parsed = m.chunk
				_ = batch{file, parsed, parsed + 1}.read(nil, func(i int, text []byte) {
					for _, o := range file.objects(i, text) {
						collect(o)
					}
				})
			}
		}
		return found
	}
}
