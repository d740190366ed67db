package fix

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// splice puts text in the place of a range of bytes.
type splice struct {
	start, end int
	text       string
	// depth orders insertions at one place: what continues an inner list comes before what continues the map around it.
	depth int
}

func apply(text []byte, splices []splice) (out []byte) {
	done := 0
	for _, s := range splices {
		out = append(append(out, text[done:s.start]...), s.text...)
		done = s.end
	}
	return append(out, text[done:]...)
}

// document is a chunk's text, parsed.
type document struct {
	text []byte
	at   yamldoc.Chunk
	tree yamldoc.Tree
	// anyCase is set where keys match in any letter case.
	anyCase bool
}

// parse reads another version of the document's text.
func (d *document) parse(text []byte) yamldoc.Tree {
	tree, _ := yamldoc.Parse(yamldoc.Clean(text), d.at)
	return tree
}

// plan returns, in order, the splices that carry out edits. YAML has too many forms to trust them unchecked:
// it fails unless parse reads the new text as exactly the old with the edits made.
func (d *document) plan(edits []diag.Edit, parse func([]byte) yamldoc.Tree) ([]splice, error) {
	text, at, tree, anyCase := d.text, d.at, d.tree, d.anyCase
	if tree.Root == nil {
		return nil, errLayout
	}
	written := tree
	if tree.Rewritten {
		written, _ = yamldoc.ParseAsWritten(yamldoc.Clean(text), at)
	}
	p := planner{layout: newLayout(text, at, written.Root), anyCase: anyCase, additions: map[*yamldoc.Node]*addition{}}
	wanted := expanded(tree.Root)
	failure := errLayout
	for _, edit := range edits {
		edit = withEmptiedParent(tree.Root, edit, edits, anyCase)
		if p.mayBeShared(tree.Root, edit) {
			failure = errShared
		}
		if !p.add(tree.Root, edit) || !change(wanted, edit, anyCase) {
			return nil, failure
		}
	}
	splices, ok := p.finish()
	if !ok {
		return nil, failure
	}
	got := parse(apply(text, splices))
	if got.Root == nil || len(got.Duplicates) > len(tree.Duplicates) || !sameValue(got.Root, wanted) {
		return nil, failure
	}
	return splices, nil
}

// mayBeShared reports whether an anchor, an alias or a merge is on the way to an edit's field, or in its value.
func (p *planner) mayBeShared(root *yamldoc.Node, edit diag.Edit) bool {
	steps, rest := yamldoc.Walk(root, edit.Path, p.anyCase)
	for i, step := range steps {
		written := p.written[positionOf(parentOf(root, steps[:i+1]))]
		if step.Value.Anchor != "" || step.Value.Alias != nil || yamldoc.Get(written, "<<") != nil {
			return true
		}
	}
	return rest == "" && len(steps) > 0 && hasAlias(steps[len(steps)-1].Value)
}

func hasAlias(node *yamldoc.Node) bool {
	return node.Alias != nil || slices.ContainsFunc(node.Content, hasAlias)
}

// expanded returns a copy in which nothing is shared through an anchor.
func expanded(node *yamldoc.Node) *yamldoc.Node {
	node = new(*yamldoc.Follow(node))
	node.Content = slices.Clone(node.Content)
	for i, child := range node.Content {
		// An edit removes a key or leaves it.
		if i%2 == 1 || !yamldoc.IsMap(node) {
			node.Content[i] = expanded(child)
		}
	}
	return node
}

// sameValue reports whether two nodes give the same JSON, but for the order of keys.
func sameValue(a, b *yamldoc.Node) bool {
	a, b = yamldoc.Follow(a), yamldoc.Follow(b)
	switch {
	case a.Kind != b.Kind || len(a.Content) != len(b.Content):
		return false
	case yamldoc.IsList(a):
		return slices.EqualFunc(a.Content, b.Content, sameValue)
	case !yamldoc.IsMap(a):
		return yamldoc.TypeOf(a) == yamldoc.TypeOf(b) && yamldoc.Text(a) == yamldoc.Text(b)
	}
	others := make(map[string]*yamldoc.Node, len(b.Content)/2)
	for key, value := range yamldoc.Members(b) {
		others[key.Value] = value
	}
	for key, value := range yamldoc.Members(a) {
		if other := others[key.Value]; other == nil || !sameValue(value, other) {
			return false
		}
	}
	return true
}

// withEmptiedParent turns the removal of the only label or annotation into that of the map, as a person would do it.
func withEmptiedParent(root *yamldoc.Node, edit diag.Edit, all []diag.Edit, anyCase bool) diag.Edit {
	steps, rest := yamldoc.Walk(root, edit.Path, anyCase)
	if edit.JSON != "" || rest != "" || len(steps) < 2 {
		return edit
	}
	parent := steps[len(steps)-2]
	isMetadata := parent.Key != nil && (parent.Key.Value == "labels" || parent.Key.Value == "annotations")
	if from := yamldoc.Follow(parent.Value); isMetadata && yamldoc.IsMap(from) && len(from.Content) == 2 {
		path := edit.Path[:strings.LastIndex(edit.Path, steps[len(steps)-1].Key.Value)-1]
		refills := func(other diag.Edit) bool { return other.JSON != "" && diag.Below(other.Path, path) }
		if !slices.ContainsFunc(all, refills) {
			edit.Path = path
		}
	}
	return edit
}

// parentOf returns the map or list that has the last of the steps.
func parentOf(root *yamldoc.Node, steps []yamldoc.Step) *yamldoc.Node {
	if len(steps) < 2 {
		return root
	}
	return yamldoc.Follow(steps[len(steps)-2].Value)
}

// change makes an edit in a tree without aliases.
func change(root *yamldoc.Node, edit diag.Edit, anyCase bool) bool {
	steps, rest := yamldoc.Walk(root, edit.Path, anyCase)
	last := yamldoc.Step{Value: root}
	if len(steps) > 0 {
		last = steps[len(steps)-1]
	}
	if edit.JSON != "" {
		return put(last.Value, rest, edit.JSON, 0)
	}
	if from := parentOf(root, steps); rest == "" {
		from.Content = slices.DeleteFunc(from.Content, func(node *yamldoc.Node) bool {
			return node == last.Key || node == last.Value
		})
	}
	return true
}

// put sets a path below node, and makes the parents that are missing. If node is a list that will be appended to
// another, earlier is the length of that one.
func put(node *yamldoc.Node, path, value string, earlier int) bool {
	path = strings.TrimPrefix(path, ".")
	if path == "" {
		parsed := yamldoc.TreeOfJSON([]byte(value)).Root
		if parsed != nil {
			*node = *parsed
		}
		return parsed != nil
	}
	end := strings.IndexAny(path+".", ".[")
	name, rest := path[:end], path[end:]
	if end == 0 {
		name, rest, _ = strings.Cut(path[1:], "]")
	}
	index, err := strconv.Atoi(name)
	if yamldoc.IsNull(node) {
		*node = yamldoc.Node{Kind: yaml.MappingNode}
		if end == 0 && err == nil {
			node.Kind = yaml.SequenceNode
		}
	}
	child := null()
	switch {
	case yamldoc.IsMap(node):
		if had := yamldoc.Get(node, name); had != nil {
			return put(had, rest, value, 0)
		}
		node.Content = append(node.Content, &yamldoc.Node{Kind: yaml.ScalarNode, Value: name}, child)
	case !yamldoc.IsList(node) || err != nil || index < earlier || index > earlier+len(node.Content):
		return false
	case index < earlier+len(node.Content):
		child = node.Content[index-earlier]
	default:
		node.Content = append(node.Content, child)
	}
	return put(child, rest, value, 0)
}

func null() *yamldoc.Node { return &yamldoc.Node{Kind: yaml.ScalarNode} }

// addition is all that is to be added to one map or list, or put in the place of one null.
type addition struct {
	step  yamldoc.Step
	depth int
	value *yamldoc.Node
}

// removal takes step out of the map or list from, which outer leads to.
type removal struct {
	from        *yamldoc.Node
	step, outer yamldoc.Step
}

type planner struct {
	*layout
	anyCase   bool
	splices   []splice
	removals  []removal
	additions map[*yamldoc.Node]*addition
}

// add plans one edit. An alias is never expanded or removed: the values that it ties together must stay so.
func (p *planner) add(root *yamldoc.Node, edit diag.Edit) bool {
	steps, rest := yamldoc.Walk(root, edit.Path, p.anyCase)
	last := yamldoc.Step{Value: root}
	if len(steps) > 0 {
		last = steps[len(steps)-1]
	}
	if last.Value.Alias != nil && edit.JSON != "" {
		// The edit is made at the anchor, and holds only if every other use needs it too.
		last = yamldoc.Step{Value: last.Value.Alias}
	}
	switch {
	case rest != "" && edit.JSON == "":
		return true
	case rest != "":
		target := last.Value
		if p.additions[target] == nil {
			p.additions[target] = &addition{last, len(steps), &yamldoc.Node{Kind: target.Kind}}
		}
		return put(p.additions[target].value, rest, edit.JSON, len(target.Content))
	case len(steps) == 0 || hasAlias(last.Value):
		return false
	case edit.JSON == "":
		p.removals = append(p.removals, removal{parentOf(root, steps), last, steps[max(len(steps)-2, 0)]})
		return true
	}
	value := yamldoc.TreeOfJSON([]byte(edit.JSON)).Root
	if value == nil {
		return false
	}
	made, ok := p.replace(last, value)
	p.splices = append(p.splices, made)
	return ok
}

func (p *planner) finish() ([]splice, bool) {
	for _, r := range p.removals {
		made, ok := p.remove(r.from, r.step, r.outer)
		if added := p.additions[r.from]; added != nil && len(p.entries(r.from)) == 1 {
			made, ok = p.exchange(r.from, added.value)
			delete(p.additions, r.from)
		}
		if !ok {
			return nil, false
		}
		p.splices = append(p.splices, made)
	}
	for target, added := range p.additions {
		var made splice
		var ok bool
		if target.Kind == yaml.ScalarNode {
			made, ok = p.replace(added.step, added.value)
		} else {
			made, ok = p.extend(target, added.value)
		}
		if !ok {
			return nil, false
		}
		made.depth = added.depth
		p.splices = append(p.splices, made)
	}
	slices.SortFunc(p.splices, func(a, b splice) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end),
			cmp.Compare(b.depth, a.depth), cmp.Compare(a.text, b.text))
	})
	// Through an anchor, two edits come to the same splice.
	splices, done := slices.Compact(p.splices), 0
	for _, s := range splices {
		if s.start < done || s.end < s.start {
			return nil, false
		}
		done = s.end
	}
	return splices, true
}
