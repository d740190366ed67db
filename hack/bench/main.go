// Command bench times the willrun command on seeded inputs, in turn with a peer or a floor, and prints a table.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	willrun     = flag.String("willrun", "bin/willrun", "the command to time")
	kubeconform = flag.String("kubeconform", "kubeconform", "the peer")
	openAPI     = flag.String("openapi", "", "Kubernetes' swagger.json, from which the peer's schemas are made")
	seed        = flag.Uint64("seed", rand.Uint64N(1e6), "seed of the inputs")
	only        = flag.String("run", "", "time only the rows that match this pattern")
	duration    = flag.Duration("time", 3*time.Second, "how long to repeat each row, after its first three runs")
	inputs      = flag.String("inputs", "", "keep the inputs in this folder, and reuse those that are there")
)

// row is one piece of work. Words that start with @ name inputs, which are made on first use.
type row struct{ name, ours, theirs string }

const peer = "kubeconform -strict -n 4 -schema-location @schemas "

var rows = []row{
	{"1 manifest", "willrun check @1.yaml", peer + "@1.yaml"},
	{"10,000 manifests, file", "willrun check @10000.yaml", peer + "@10000.yaml"},
	{"10,000 manifests, folder", "willrun check @10000", peer + "@10000"},
	{"10,000 manifests, -o json", "willrun check @10000.yaml -o json", peer + "-verbose -output json @10000.yaml"},
	{"10,000 manifests, -o junit", "willrun check @10000.yaml -o junit", peer + "-output junit @10000.yaml"},
	{"10,000 faulty, text", "willrun check @10000-faulty.yaml", peer + "@10000-faulty.yaml"},
	{"10,000 faulty, -o line", "willrun check @10000-faulty.yaml -o line", peer + "@10000-faulty.yaml"},
	{"10,000 faulty, -o sarif", "willrun check @10000-faulty.yaml -o sarif", peer + "@10000-faulty.yaml"},
	{"10,000 faulty, -o github", "willrun check @10000-faulty.yaml -o github", peer + "@10000-faulty.yaml"},
	{"sarif beside text", "willrun check @10000-faulty.yaml -o sarif", "willrun check @10000-faulty.yaml"},
	{"fix, 1 manifest", "willrun fix @1-faulty.yaml", "willrun check @1-faulty.yaml"},
	{"fix, 10,000 manifests", "willrun fix @10000-faulty.yaml", "willrun check @10000-faulty.yaml"},
	{"100,000 manifests", "willrun check @100000.yaml", "willrun check @10000.yaml"},
	{"a List of 200 MB", "willrun check @1000-40000.json", "floor @1000-40000.json"},
	{"1 Job, 1,000 nodes, JSON", "willrun check @1.yaml --cluster @1000-10000.json", "floor @1000-10000.json"},
	{"1 Job, 5,000 nodes, JSON", "willrun check @1.yaml --cluster @5000-150000.json", "floor @5000-150000.json"},
	{
		"1 Job, 5,000 nodes, snapshot",
		"willrun check @1.yaml --cluster @5000-150000-snapshot.json", "floor @5000-150000-snapshot.json",
	},
	{
		"the same snapshot of bare pods",
		"willrun check @1.yaml --cluster @5000-150000-bare-snapshot.json", "floor @5000-150000-bare-snapshot.json",
	},
	{"1 Job, 5,000 nodes, YAML", "willrun check @1.yaml --cluster @5000-150000.yaml", "floor @5000-150000.yaml"},
	{
		"10,000 manifests, 5,000 nodes",
		"willrun check @10000.yaml --cluster @5000-150000.json",
		"willrun check @1.yaml --cluster @5000-150000.json",
	},
	{"why, 1,000 nodes", "willrun why -A --cluster @1000-10000.json", "floor @1000-10000.json"},
	{
		"why, 1,000 pending pods",
		"willrun why -A --cluster @pending.5000.json", "willrun capacity --cluster @pending.5000.json",
	},
	{
		"why, the same with anti-affinity",
		"willrun why -A --cluster @pending-apart.5000.json", "willrun capacity --cluster @pending-apart.5000.json",
	},
	{"capacity, 1,000 nodes", "willrun capacity --cluster @1000-10000.json", "floor @1000-10000.json"},
}

func main() {
	flag.Parse()
	var err error
	switch flag.Arg(0) {
	case "floor":
		// It runs as a process of its own, as the command does.
		err = floor(flag.Arg(1))
	case "input":
		// So does this, as a child's peak memory starts from its parent's.
		err = writeInput(flag.Arg(1))
	default:
		err = table(*inputs)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func table(folder string) error {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	if folder == "" {
		if folder, err = os.MkdirTemp("", "willrun-bench"); err != nil {
			return err
		}
		defer os.RemoveAll(folder)
	}
	fmt.Printf("seed %d\n%-36s %10s %7s %10s %7s %7s  %s\n",
		*seed, "work", "willrun", "peak", "beside", "speed", "by CPU", "beside what")
	for _, r := range slices.Concat(rows, growthRows()) {
		if !wanted.MatchString(r.name) {
			continue
		}
		var ours, theirs side
		for start := time.Now(); len(ours.times) < 3 || len(ours.times) < 51 && time.Since(start) < *duration; {
			if err := ours.run(folder, r.ours); err != nil {
				return err
			}
			if err := theirs.run(folder, r.theirs); err != nil {
				return err
			}
		}
		beside, _, _ := strings.Cut(r.theirs, " -strict")
		fmt.Printf("%-36s %7.1f ms %4d MB %7.1f ms %6.2fx %6.2fx  %s\n", r.name, median(ours.times), ours.peak>>20,
			median(theirs.times), median(theirs.times)/median(ours.times), median(theirs.cpu)/median(ours.cpu), beside)
	}
	return nil
}

// side is the runs of one command.
type side struct {
	times, cpu []time.Duration
	peak       int64
}

// median is in milliseconds.
func median(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
}

func (s *side) run(folder, command string) error {
	words := strings.Fields(command)
	for i, word := range words {
		if name, isInput := strings.CutPrefix(word, "@"); isInput {
			var err error
			if words[i], err = input(filepath.Join(folder, name)); err != nil {
				return err
			}
		}
	}
	cmd := exec.Command(os.Args[0], words...)
	if program := map[string]string{"willrun": *willrun, "kubeconform": *kubeconform}[words[0]]; program != "" {
		cmd = exec.Command(program, words[1:]...)
	}
	start := time.Now()
	err := cmd.Run()
	s.times = append(s.times, time.Since(start))
	// Only faulty input may fail: a run that gave up early must not count as fast.
	faulty := strings.Contains(command, "faulty") || strings.Contains(command, "@manifest-")
	if err != nil && (!faulty || cmd.ProcessState.ExitCode() != 1) {
		return fmt.Errorf("%s: %w", command, err)
	}
	s.cpu = append(s.cpu, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
	s.peak = max(s.peak, peakMemory(cmd.ProcessState))
	return nil
}
