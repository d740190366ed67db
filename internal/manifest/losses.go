package manifest

import (
	"bytes"
	"slices"
	"sort"
	"strings"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// maxFindings bounds the findings of one sort in one document: more would help nobody.
const maxFindings = 100

// reportSilentLosses warns of what kubectl accepts in a chunk although the author cannot have meant it.
func reportSilentLosses(objects []*Object, tree yamldoc.Tree) {
	reportDuplicates(objects, tree)
	if tree.IgnoredFrom > 0 {
		last := objects[len(objects)-1]
		last.report(RuleIgnoredText, "", &yamldoc.Node{Line: tree.IgnoredFrom, Column: 1},
			"the document ends before this line, and kubectl silently ignores the rest").
			Helpf("put \"---\" before another object, or indent the line if it belongs to this one")
	}
	text := objects[0].text.bytes
	has := func(mark string) bool { return bytes.Contains(text, []byte(mark)) }
	if has("{{") || has("<no value>") || has("${") {
		for _, o := range objects {
			if o.node != nil && !o.AnyCase {
				o.reportUnrendered()
			}
		}
	}
}

func reportDuplicates(objects []*Object, tree yamldoc.Tree) {
	repeatedAtTop := func(key string) bool {
		return slices.ContainsFunc(tree.Duplicates, func(d yamldoc.Duplicate) bool {
			return d.Map == tree.Root && d.Kept.Value == key
		})
	}
	// Two objects with no "---" between them repeat several keys, which is one mistake.
	joined := repeatedAtTop("metadata") && repeatedAtTop("kind")
	reported := false
	for _, twice := range tree.Duplicates[:min(len(tree.Duplicates), maxFindings)] {
		after := sort.Search(len(objects), func(i int) bool { return objects[i].Line > twice.Kept.Line })
		o := objects[max(after-1, 0)]
		switch {
		case !joined || twice.Map != tree.Root:
			o.report(RuleDuplicateKey, o.pathOfKey(twice), twice.Kept,
				"%q is set twice, and the value on line %d is silently lost", twice.Kept.Value, twice.Lost.Line).
				Helpf("keep one, or join the two")
		case !reported:
			reported = true
			o.report(RuleDuplicateKey, twice.Kept.Value, twice.Kept,
				"a second object starts here with no \"---\" before it: "+
					"its keys are duplicates, so kubectl loses the first object").
				Helpf("put a line \"---\" between the two")
		}
	}
}

func (o *Object) pathOfKey(twice yamldoc.Duplicate) (found string) {
	yamldoc.Visit(o.node, nil, func(path []byte, value *yamldoc.Node) {
		if value == twice.Map {
			found = string(yamldoc.AppendKey(path, twice.Kept.Value))
		}
	})
	return found
}

func (o *Object) reportUnrendered() {
	yamldoc.Visit(o.node, nil, func(path []byte, value *yamldoc.Node) {
		isImage := o.Type != nil && bytes.HasSuffix(path, []byte("].image"))
		// Argo and KServe fill in their own variables.
		isImage = isImage && o.Type.Group != "argoproj.io" && !strings.HasSuffix(o.Kind, "ServingRuntime")
		if mark := templateMark(value.Value, isImage); mark != "" && len(o.Findings) < maxFindings {
			finding := o.report(RuleTemplateLeftover, string(path), value,
				"the value has a template's %q in it, which Kubernetes takes as plain text", mark)
			templateHelp(finding, mark)
		}
	})
}

func templateHelp(finding *diag.Finding, mark string) {
	switch mark {
	case "{{":
		finding.Help = yamldoc.RenderHelp
	case "${":
		finding.Help = "fill in the variable first: envsubst < FILE | willrun check -"
	default:
		finding.Help = "give the template the value that it lacks"
	}
}

// templateMark returns the sign of a template that was not rendered, or "".
// Prometheus, Argo, Vault and shells have templates of their own, so outside an image's name only Helm's count.
func templateMark(value string, isImage bool) string {
	_, action, hasAction := strings.Cut(value, "{{")
	action, _, _ = strings.Cut(action, "}}")
	isHelms := strings.Contains(action, ".Values.") || strings.Contains(action, ".Release.") ||
		strings.Contains(action, ".Chart.")
	switch {
	case strings.Contains(value, "\n"):
		// A file within the manifest may be a template on purpose.
		return ""
	case strings.Contains(value, "<no value>"):
		return "<no value>"
	case hasAction && (isImage || isHelms):
		return "{{"
	case isImage && strings.Contains(value, "${"):
		return "${"
	}
	return ""
}
