package differential

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
)

// Case is a scenario with the verdict that the real system gave.
type Case struct {
	Seed           uint64
	Cluster, Input []byte
	// Objects names those of Input, each as Kind/name.
	Objects  []string
	Verdict  diag.Verdict
	Evidence string
}

// Outcome sets willrun's answer beside the real system's.
func (c Case) Outcome(result engine.Result, err error) Outcome {
	return Outcome{
		Seed: c.Seed, Real: c.Verdict, Predicted: result.Verdict, Err: err,
		Description: fmt.Sprintf("%s, and willrun says %s\n  %.900s\n  %s",
			c.Verdict, result.Verdict, c.Evidence, Reasons(result)),
	}
}

// Save writes the case's folder under Keep.
func (c Case) Save() error {
	type expected struct {
		Object  string `json:"object"`
		Verdict string `json:"verdict"`
	}
	expect := struct {
		About    string     `json:"about"`
		Label    string     `json:"label"`
		Evidence string     `json:"evidence"`
		Objects  []expected `json:"objects"`
	}{About: fmt.Sprintf("The scenario of seed %d.", c.Seed), Label: "observed", Evidence: c.Evidence}
	for _, object := range c.Objects {
		expect.Objects = append(expect.Objects, expected{object, c.Verdict.String()})
	}
	text, err := json.MarshalIndent(expect, "", "  ")
	dir := filepath.Join(*Keep, fmt.Sprint("seed-", c.Seed))
	return errors.Join(err,
		os.MkdirAll(dir, 0o755),
		os.WriteFile(filepath.Join(dir, "expect.json"), append(text, '\n'), 0o644),
		os.WriteFile(filepath.Join(dir, "cluster.yaml"), c.Cluster, 0o644),
		os.WriteFile(filepath.Join(dir, "input.yaml"), c.Input, 0o644))
}
