package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
)

// blocks holds the text report back from its first finding on, so that what repeats is printed once, with a count.
type blocks struct {
	held []*Object
	// firstOf has the first finding of each sort, and repeatsOf where that comes again.
	firstOf   map[likeness]*Finding
	repeatsOf map[*Finding]*repeats
}

// likeness is the same in findings that tell the reader the same.
type likeness struct {
	severity                          diag.Severity
	rule, file, message, help, settle string
}

// repeats is where a finding comes again.
type repeats struct {
	count  int
	places []string
}

func (r *repeats) String() string {
	if more := r.count - len(r.places); more > 0 {
		return fmt.Sprintf("at %s and %s (-o line lists all)", strings.Join(r.places, ", "), diag.Count(more, "more place"))
	}
	return "at " + diag.List(r.places)
}

// hold keeps an object for the end, unless all so far could be printed at once.
func (b *blocks) hold(object *Object) bool {
	const maxPlaces = 3
	if b.held == nil {
		if len(object.Findings) == 0 {
			return false
		}
		b.firstOf, b.repeatsOf = map[likeness]*Finding{}, map[*Finding]*repeats{}
	}
	b.held = append(b.held, object)
	for i := range object.Findings {
		f := &object.Findings[i]
		if f.isGeneral() {
			continue
		}
		like := likeness{severity: f.Severity, rule: f.Rule, message: f.Message, help: f.Help, settle: f.Settle}
		if f.Rule == manifest.RulePlaceholder {
			// Each refused object has its error, and the cause is the file's.
			like = likeness{rule: f.Rule, file: object.File}
		}
		first := b.firstOf[like]
		if first == nil {
			b.firstOf[like], b.repeatsOf[f] = f, &repeats{}
			continue
		}
		again := b.repeatsOf[first]
		if again.count++; len(again.places) < maxPlaces {
			again.places = append(again.places, fmt.Sprintf("%s:%d", object.File, f.Span.Line))
		}
		// Only this much is still needed, and there may be very many.
		*f = Finding{Finding: diag.Finding{
			Rule: f.Rule, Severity: f.Severity, Verdict: f.Verdict, Path: f.Path, Message: first.Message,
		}}
	}
	return true
}

// isFirstOfItsSort reports whether a held finding is printed in full, for itself and those that repeat it.
func (b *blocks) isFirstOfItsSort(f *Finding) bool { return b.repeatsOf[f] != nil }

// printBlocks prints the objects that were held. Several in a row that are alike share one verdict line.
func (t *text) printBlocks() {
	const minAlike = 4
	for rest := t.held; len(rest) > 0; {
		alike := 1
		for alike < len(rest) && len(rest[0].Findings) > 0 && areAlike(rest[0], rest[alike]) {
			alike++
		}
		if alike < minAlike {
			alike = 1
		}
		t.block(rest[:alike])
		rest = rest[alike:]
	}
}

func areAlike(a, b *Object) bool {
	return a.Kind == b.Kind && a.Namespace == b.Namespace && a.Verdict == b.Verdict && b.Name != "" &&
		slices.EqualFunc(a.Findings, b.Findings, func(x, y Finding) bool {
			// Of the notes under the verdict only the first object's are shown, so only nodes and amounts may differ there.
			mayDiffer := !x.isGeneral() || x.Path == "" && (x.Verdict == diag.Runs || x.Verdict == diag.Waits)
			mayDiffer = mayDiffer && !x.Preempts && !y.Preempts
			return x.Rule == y.Rule && x.Path == y.Path && (mayDiffer || x.Message == y.Message)
		})
}
