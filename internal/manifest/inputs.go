package manifest

import (
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// kindHint says that a chunk has the text "kind: NAME" somewhere, and so may be an object of that kind.
type kindHint struct {
	// kind is "" where the name is behind an alias, an anchor or a tag, and may be any.
	kind  string
	chunk int
}

func (s *source) kindHints() []kindHint {
	s.hintsOnce.Do(func() {
		var buffer []byte
		if s.data == nil {
			buffer = make([]byte, batchBytes)
		}
		for b := range s.batches {
			_ = b.read(buffer, s.addKindHints) // Each reports an unreadable file.
		}
	})
	return s.hints
}

func (s *source) addKindHints(chunk int, text []byte) {
	first := len(s.hints)
	add := func(name string) {
		hint := kindHint{strings.TrimSuffix(name, "List"), chunk}
		if strings.ContainsAny(name, "*&!|>") {
			hint.kind = ""
		} else if hint.kind == "" {
			return
		}
		// A repeat is harmless, so only the last few are compared.
		if own := s.hints[first:]; !slices.Contains(own[max(0, len(own)-8):], hint) {
			s.hints = append(s.hints, hint)
		}
	}
	for name := range yamldoc.Mentions(text, "kind") {
		add(name)
	}
	if list := s.chunks[chunk].List; list != nil {
		add(list.Kind)
	}
}

// eachCandidate parses the chunks that may hold a kind, and calls use with their objects.
func (s *source) eachCandidate(kind string, use func(*Object)) {
	parsed := -1
	for _, hint := range s.kindHints() {
		if hint.chunk == parsed || hint.kind != kind && hint.kind != "" {
			continue
		}
		parsed = hint.chunk
		// Each reports an unreadable file.
		_ = batch{s, parsed, parsed + 1}.read(nil, func(i int, text []byte) {
			for _, o := range s.objects(i, text) {
				use(o)
			}
		})
	}
}

// Inputs returns the function that finds the set's objects of a kind, in any of its versions, with their namespace
// filled in. It is safe to call from the work of Each, and parses only the documents that mention the kind.
func (s *Set) Inputs(defaultNamespace string) func(*kinds.Kind) []kinds.Object {
	return func(kind *kinds.Kind) (found []kinds.Object) {
		collect := func(o *Object) {
			if !o.decodesAs(kind) {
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
			file.eachCandidate(kind.Kind, collect)
		}
		return found
	}
}

func (o *Object) decodesAs(kind *kinds.Kind) bool {
	if o.Type == nil || o.Type.GroupKind() != kind.GroupKind() {
		return false
	}
	o.decode()
	return kinds.Of(o.Value).Type == kind.Type
}
