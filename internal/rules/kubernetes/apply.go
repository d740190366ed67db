package kubernetes

import (
	"reflect"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/rules"
)

var dependsOnApply = &rules.Rule{
	Name: "depends-on-apply", Severity: diag.Warning,
	Doc: "The file could not create the object, but kubectl apply may merge it into the stored one: " +
		"it leaves out a required field, or repeats the key of a list item, such as a mount's path.",
	Example: "volumeMounts:\n- {name: data, mountPath: /data}\n- {name: cache, mountPath: /data}",
}

// mergeEffects says, by path, how kubectl apply's merge may change a field before the server validates it.
type mergeEffects map[string]string

// downgradeIfMerged turns into warnings the findings that merging the file into the stored object may fix.
func downgradeIfMerged(pass *rules.Pass, findings []*diag.Finding) {
	if pass.Old == nil || !pass.Kind.Is(kinds.Builtin) {
		return
	}
	found := mergeEffects{}
	found.collect(fieldRef{pass: pass, location: &location{}}, reflect.ValueOf(pass.Object), reflect.ValueOf(pass.Old))
	for _, finding := range findings {
		for end, c := range finding.Path + "." {
			if c != '.' && c != '[' {
				continue
			}
			if why, ok := found[finding.Path[:end]]; ok {
				dependsOnApply.Classify(finding.Notef("%s", why).Repair(), pass.Policy)
				break
			}
		}
	}
}

func (e mergeEffects) collect(at fieldRef, written, stored reflect.Value) {
	written, stored = reflect.Indirect(written), reflect.Indirect(stored)
	if written.Kind() != reflect.Struct {
		return
	}
	if !stored.IsValid() {
		stored = reflect.Zero(written.Type())
	}
	for i := range written.NumField() {
		field := written.Type().Field(i)
		written, stored := written.Field(i), stored.Field(i)
		switch name, key := jsonName(field), field.Tag.Get("patchMergeKey"); {
		case !field.IsExported() || written.IsZero() && stored.IsZero():
		case name == "":
			e.collect(at, written, stored)
		case written.IsZero():
			e[at.child(name).written()] = "kubectl apply keeps the stored value, unless the file that was applied last had it"
		case key != "":
			e.collectItems(at, name, key, written, stored)
		default:
			e.collect(at.child(name), written, stored)
		}
	}
}

func (e mergeEffects) collectItems(at fieldRef, name, key string, written, stored reflect.Value) {
	olds, seen := map[string]reflect.Value{}, map[string]bool{}
	for i := range stored.Len() {
		olds[itemKey(stored, i, name, key)] = stored.Index(i)
	}
	for i := range written.Len() {
		id := itemKey(written, i, name, key)
		if seen[id] {
			e[at.item(name, i).written()] = "kubectl apply merges this item into the earlier one with the same " + key
			if name == "containers" || name == "initContainers" {
				e[at.child("resources").written()] = "kubectl apply merges two containers of one name, which then count once"
			}
		}
		seen[id] = true
		e.collect(at.item(name, i), written.Index(i), olds[id])
	}
}
