package instead

import (
	"slices"
	"strconv"
	"strings"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/lazyregexp"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
	"github.com/willrun/willrun/internal/workload"
)

// The patterns are compiled on first use, as most runs need none.
var (
	// launcherFlag matches torchrun's two counts, with their value where it is in the same text.
	launcherFlag = lazyregexp.New(`--(nnodes|nproc[-_]per[-_]node)(?:[= ]+(\S+)|$)`)
	// ownShape matches signs of a program that splits its model, or is told its size in another way.
	ownShape = lazyregexp.New(`(?i)(tensor|pipeline|model|expert|context|sequence)[-_.]?(model[-_])?parallel|` +
		`(\b|_)[tped]p(\b|_)|world[-_]?size|num[-_]?(nodes|machines|proc|shard|workers)|nnodes|-np\b|hostfile|` +
		`fsdp|deepspeed|megatron|vllm|sglang|trtllm`)
	// ownRanks matches signs of one that is told how many GPUs a pod has.
	ownRanks    = lazyregexp.New(`(?i)slots|visible_devices|num[-_]?gpu|gpus[-_]per|proc[-_]?per[-_]?node|nproc`)
	wholeNumber = lazyregexp.New(`(?:^|[\s=])(\d+)\b`)
)

// relaunched returns the edits that tell the program of another shape. It is false where anything shows that
// it depends on the one that it has, and where nothing shows that it can use several pods.
func (s *Subject) relaunched(from, to shape, distributed bool) (edits []Edit, ok bool) {
	if s.Stripped {
		return nil, false
	}
	operator := s.Workload.Env
	ranks := operator["PET_NPROC_PER_NODE"]
	if to.gpus != from.gpus && !slices.Contains([]string{"", "auto", "gpu"}, ranks) ||
		!distributed && operator["PET_NNODES"] == "" {
		return nil, false
	}
	if s.settingsDependOn(from, to) {
		return nil, false
	}
	for _, set := range s.Workload.Sets {
		for container := range workload.Containers(&set.Template.Spec) {
			for field, items := range [][]string{container.Command, container.Args} {
				changes, ok := withShape(items, from, to)
				for _, change := range changes {
					inPod := container.Path().Child([]string{"command", "args"}[field]).Index(change.item)
					edit := Edit{Path: s.writtenInPod(set, inPod.String()), Replace: change.old, With: change.with}
					edits, ok = append(edits, edit), ok && edit.Path != ""
				}
				if !ok {
					return nil, false
				}
			}
		}
	}
	return edits, true
}

// settingsDependOn looks at all of the object's spec but its commands and counts: variables, an entrypoint, slots.
func (s *Subject) settingsDependOn(from, to shape) (depends bool) {
	yamldoc.Visit(s.Root, nil, func(at []byte, value *yamldoc.Node) {
		path, text := string(at), value.Value
		parent, field := cutLast(path)
		isCount := func(set *workload.PodSet) bool { return set.CountPath != nil && set.CountPath.String() == path }
		switch {
		case text == "" || text == "auto" || text == "gpu" || slices.ContainsFunc(s.Workload.Sets, isCount):
		case diag.Below(path, "metadata") || diag.Below(path, "status") || field == "namespace":
		case strings.HasPrefix(field, "command[") || strings.HasPrefix(field, "args["):
		case field == "entrypoint" || field == "value" && strings.Contains(parent, "env["):
			depends = depends || dependsOn(text, from, to)
		default:
			depends = depends || namesShape(text, from, to) || from.gpus != to.gpus && ownRanks().MatchString(field)
		}
	})
	return depends
}

// flagChange replaces some text of one item of a command.
type flagChange struct {
	item      int
	old, with string
}

// withShape returns the changes of the launcher's counts in a command's items.
func withShape(items []string, from, to shape) (changes []flagChange, ok bool) {
	// rest is what the items hold besides those counts.
	rest := slices.Clone(items)
	for i, item := range items {
		for _, flag := range launcherFlag().FindAllStringSubmatch(item, -1) {
			old, count := strconv.FormatInt(from.pods, 10), strconv.FormatInt(to.pods, 10)
			if flag[1] != "nnodes" {
				old, count = strconv.FormatInt(from.gpus, 10), strconv.FormatInt(to.gpus, 10)
			}
			change := flagChange{i, flag[0], strings.TrimSuffix(flag[0], old) + count}
			switch value := flag[2]; {
			case value == "" && i+1 < len(items) && items[i+1] == old:
				change, rest[i+1] = flagChange{i + 1, old, count}, ""
			case value == "auto" || value == "gpu" || old == count:
				continue
			case value != old:
				return nil, false
			}
			if old != count && !slices.Contains(changes, change) {
				changes = append(changes, change)
			}
		}
		rest[i] = launcherFlag().ReplaceAllString(rest[i], "")
	}
	return changes, !slices.ContainsFunc(rest, func(text string) bool { return dependsOn(text, from, to) })
}

// dependsOn reports whether a text may tie the program to a figure that changes.
func dependsOn(text string, from, to shape) bool {
	for _, match := range wholeNumber().FindAllStringSubmatch(text, -1) {
		number, _ := strconv.ParseInt(match[1], 10, 64)
		if number > 1 && (number == from.pods || number == from.gpus && from.gpus != to.gpus ||
			number == from.pods*from.gpus && number != to.pods*to.gpus) {
			return true
		}
	}
	return namesShape(text, from, to)
}

func namesShape(text string, from, to shape) bool {
	return ownShape().MatchString(text) || from.gpus != to.gpus && ownRanks().MatchString(text)
}
