package report

import (
	"fmt"
	"slices"

	"github.com/willrun/willrun/internal/diag"
)

// footer gathers what was not checked, which the text report says last, and once.
type footer struct {
	// unchecked has one note for each reason, with the names and the evidence of all objects.
	unchecked []*diag.Finding
	// needsCluster is set once a valid workload has been judged with none.
	needsCluster bool
}

// takeUnchecked moves such notes from an object to the footer.
func (f *footer) takeUnchecked(object *Object) {
	f.needsCluster = f.needsCluster || object.NeedsCluster && object.Verdict == diag.Valid
	object.Findings = slices.DeleteFunc(object.Findings, func(note Finding) bool {
		// The policy may have made it a warning or an error, which belongs to its object.
		if note.Unchecked == nil || note.Severity != diag.Note {
			return false
		}
		because := note.Unchecked.Because
		at := slices.IndexFunc(f.unchecked, func(all *diag.Finding) bool { return all.Unchecked.Because == because })
		if at < 0 {
			at = len(f.unchecked)
			f.unchecked = append(f.unchecked, &diag.Finding{Unchecked: &diag.Unchecked{Because: because}, Help: note.Help})
		}
		all := f.unchecked[at]
		all.Unchecked.Names, all.Notes = union(all.Unchecked.Names, note.Unchecked.Names), union(all.Notes, note.Notes)
		return true
	})
}

// union adds to a sorted list what it lacks.
func union(sorted, more []string) []string {
	for _, text := range more {
		if at, has := slices.BinarySearch(sorted, text); !has {
			sorted = slices.Insert(sorted, at, text)
		}
	}
	return sorted
}

func (t *text) printFooter() {
	clear(t.said)
	for _, note := range t.unchecked {
		fmt.Fprintln(t, t.paint(cyan, "note:"), diag.Printable(note.Unchecked.String()))
		if t.printedNotes[note.Help] {
			note.Help = ""
		}
		t.evidence(&Object{}, &Finding{Finding: *note}, " ")
	}
	if t.needsCluster {
		fmt.Fprintln(t, "No cluster was given. To learn whether it would run, add --live or --cluster FILE.")
	}
}
