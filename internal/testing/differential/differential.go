// Package differential holds what the tests that compare willrun's verdicts with a real system's have in common.
package differential

import (
	"flag"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/willrun/willrun/internal/diag"
)

const defaultScenarios = 48

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first scenario; the others count up from it")
	scenarios = flag.Int("scenarios", defaultScenarios, "how many scenarios to play")
	only      = flag.String("only", "", "play just these seeds, separated by commas")
	agreement = flag.Float64("agreement", 100, "the least share of the decided scenarios, in percent, that must agree")
	// Keep is where cases are saved, or empty.
	Keep = flag.String("keep", "", "a folder in which to save each disagreement as a case")
)

// Seeds returns those that the flags ask for.
func Seeds(t *testing.T) (list []uint64) {
	for text := range strings.FieldsFuncSeq(*only, func(r rune) bool { return r == ',' }) {
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, seed)
	}
	for i := 0; *only == "" && i < *scenarios; i++ {
		list = append(list, *firstSeed+uint64(i))
	}
	return list
}

// SeedsChosen reports whether the flags ask for other seeds than the usual ones.
func SeedsChosen() bool { return *only != "" || *firstSeed != 1 || *scenarios != defaultScenarios }

// Outcome is what both sides said about a scenario.
type Outcome struct {
	Seed            uint64
	Real, Predicted diag.Verdict
	// Description gives the reasons of both.
	Description string
	Replayed    bool
	// Err is set when the real system came to no verdict.
	Err error
}

// Disagrees reports whether the real system came to no verdict, or willrun gave another that is not unknown.
func (o Outcome) Disagrees() bool {
	return o.Err != nil || o.Predicted != o.Real && o.Predicted != diag.Unknown
}

// Tally counts the scenarios by the real verdict and willrun's. Its zero value is empty.
type Tally struct {
	pairs                                  map[[2]diag.Verdict]int
	all, agreed, unknown, replayed, unseen int
}

// Add counts a scenario, and fails the test for a false never or invalid.
func (c *Tally) Add(t *testing.T, o Outcome) {
	c.all++
	if o.Replayed {
		c.replayed++
	}
	if c.all%200 == 0 {
		t.Logf("%d scenarios played", c.all)
	}
	if o.Err != nil {
		c.unseen++
		t.Logf("seed %d: the control plane came to no verdict: %v", o.Seed, o.Err)
		return
	}
	if c.pairs == nil {
		c.pairs = map[[2]diag.Verdict]int{}
	}
	c.pairs[[2]diag.Verdict{o.Real, o.Predicted}]++
	switch {
	case o.Predicted == o.Real:
		c.agreed++
		return
	case o.Predicted == diag.Unknown:
		c.unknown++
	case o.Predicted.Blocks() && !o.Real.Blocks():
		t.Errorf("seed %d: a false %s", o.Seed, o.Predicted)
	}
	t.Logf("seed %d: %s", o.Seed, o.Description)
}

// Conclude logs the counts, and fails the test if too few scenarios agree or too many are undecided.
func (c *Tally) Conclude(t *testing.T) {
	byVerdicts := func(a, b [2]diag.Verdict) int { return slices.Compare(a[:], b[:]) }
	for _, pair := range slices.SortedFunc(maps.Keys(c.pairs), byVerdicts) {
		t.Logf("really %-7s willrun %-7s %5d", pair[0], pair[1], c.pairs[pair])
	}
	decided := c.all - c.unseen - c.unknown
	share := 100 * float64(c.agreed) / float64(decided)
	t.Logf("%d scenarios: %d agree (%.2f%% of the decided), %d disagree, %d unknown, "+
		"%d without a real verdict; %d were played twice",
		c.all, c.agreed, share, decided-c.agreed, c.unknown, c.unseen, c.replayed)
	if share < *agreement || decided == 0 {
		t.Errorf("fewer than %v%% agree", *agreement)
	}
	if undecided := c.unknown + c.unseen; undecided > 1 && 50*undecided > c.all {
		t.Errorf("%d scenarios are undecided, which is more than 2%%", undecided)
	}
}
