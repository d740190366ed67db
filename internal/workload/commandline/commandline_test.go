package commandline_test

import (
	"strconv"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/workload/commandline"
)

var env = []corev1.EnvVar{
	{Name: "GPUS", Value: "4"},
	{Name: "COPY", Value: "$(GPUS)"},
	{Name: "SECRET", ValueFrom: &corev1.EnvVarSource{}},
	{Name: "LATE", Value: "$(SECRET)"},
	{Name: "TWO", Value: "4 5"},
	{Name: "SIZE", Value: "1"},
}

func ranks(container *corev1.Container) int64 {
	for _, command := range commandline.Read(container, map[string]string{"SIZE": "2"}) {
		if value, ok := command.From("torchrun").Flag("nproc-per-node"); ok {
			return value.Count()
		}
	}
	return 0
}

var commands = []struct {
	want int64
	line []string
}{
	{8, []string{"torchrun", "--nproc-per-node", "8"}},
	{8, []string{"/opt/bin/torchrun", "--nproc_per_node=8"}},
	{2, []string{"torchrun", "--nproc_per_node=8", "--nproc_per_node=2"}},
	{4, []string{"torchrun", "--nproc_per_node=$(GPUS)"}},
	{4, []string{"torchrun", "--nproc_per_node", "$(COPY)"}},
	{2, []string{"torchrun", "--nproc_per_node=$(SIZE)"}},
	{0, []string{"torchrun", "--nproc_per_node=1$(SECRET)"}},
	{0, []string{"torchrun", "--nproc_per_node=$(LATE)"}},
	{0, []string{"torchrun", "--nproc_per_node=$$(GPUS)"}},
	{0, []string{"torchrun", "--nproc_per_node=$GPUS"}},
	{0, []string{"torchrun", "--nproc_per_node"}},
	{0, []string{"not-torchrun", "--nproc_per_node=8"}},
	{8, []string{"sh", "-c", "cd /src && exec torchrun \\\n  --nproc_per_node '8' train.py"}},
	{4, []string{"/bin/bash", "-euo", "pipefail", "-c", `torchrun --nproc_per_node="${GPUS}"`}},
	{4, []string{"bash", "-lc", "--", "torchrun --nproc_per_node $GPUS"}},
	{4, []string{"/usr/bin/env", "bash", "-c", "torchrun --nproc_per_node $(GPUS)"}},
	{0, []string{"sh", "-c", "GPUS=$(nproc); torchrun --nproc_per_node $GPUS"}},
	{0, []string{"sh", "-c", "for GPUS in 1 2; do torchrun --nproc_per_node $GPUS; done"}},
	{0, []string{"sh", "-c", "torchrun --nproc_per_node ${#GPUS}"}},
	{0, []string{"sh", "-c", "torchrun --nproc_per_node $TWO"}},
	{0, []string{"sh", "-c", "# torchrun --nproc_per_node 8"}},
	{0, []string{"sh", "-c", "echo 'torchrun --nproc_per_node 8'"}},
	{0, []string{"sh", "-c", "torchrun train.py; other --nproc_per_node 8"}},
	{0, []string{"sh", "-c", "torchrun --nproc_per_node 8 'unclosed"}},
	{0, []string{"sh", "-c", "torchrun --nproc_per_node 8 #" + strings.Repeat("x", 20_000)}},
	{0, []string{"sh", "-c"}},
	{0, nil},
}

func TestRead(t *testing.T) {
	for _, test := range commands {
		for split := range len(test.line) + 1 {
			if got := ranks(&corev1.Container{Command: test.line[:split], Args: test.line[split:], Env: env}); got != test.want {
				t.Errorf("%.100q gives %d ranks, want %d", test.line, got, test.want)
			}
		}
	}
}

func TestVariablesThatDoubleStaySmall(t *testing.T) {
	container := &corev1.Container{Args: []string{"$(V99)"}, Env: []corev1.EnvVar{{Name: "V0", Value: "x"}}}
	for i := range 99 {
		container.Env = append(container.Env,
			corev1.EnvVar{Name: "V" + strconv.Itoa(i+1), Value: strings.Repeat("$(V"+strconv.Itoa(i)+")", 2)})
	}
	if word := commandline.Read(container, nil)[0][0]; word.Known {
		t.Errorf("a value of 2^99 characters is taken as known: %.20q", word.Text)
	}
}

func FuzzRead(f *testing.F) {
	for _, test := range commands[:20] {
		f.Add(strings.Join(test.line, "\x00"), "$(GPUS)")
	}
	f.Fuzz(func(t *testing.T, line, value string) {
		container := &corev1.Container{
			Args: strings.Split(line, "\x00"), Env: []corev1.EnvVar{env[0], {Name: "COPY", Value: value}},
		}
		for _, command := range commandline.Read(container, nil) {
			for _, word := range command {
				if !word.Item.InArgs || word.Item.Index >= len(container.Args) {
					t.Errorf("%q is at %+v, where nothing is written", word.Text, word.Item)
				}
			}
			if value, _ := command.Flag("nproc-per-node"); value.Count() < 0 {
				t.Errorf("%q counts as less than nothing", value.Text)
			}
		}
	})
}
