//go:build linux

package node

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/willrun/willrun/internal/node/check"
	"github.com/willrun/willrun/internal/node/driver"
	"github.com/willrun/willrun/validator"
)

func bindTimeout(flags *pflag.FlagSet, timeout *time.Duration) {
	flags.DurationVar(timeout, "timeout", 2*time.Minute, "how long one call to the driver may take")
}

func bindStandards(flags *pflag.FlagSet, s *check.Standards) {
	flags.IntVar(&s.ExpectGPUs, "expect-gpus", 0, "fail when the driver shows fewer GPUs than this")
	flags.IntVar(&s.ExpectPorts, "expect-ports", 0, "fail when fewer InfiniBand and RoCE ports than this are active")
	bindIgnorePorts(flags, &s.IgnorePorts)
	flags.IntSliceVar(&s.Xids.Fatal, "fatal-xids", nil, "further Xid and SXid codes that fail a GPU")
	flags.IntSliceVar(&s.Xids.Ignored, "ignore-xids", nil, "Xid and SXid codes that neither fail nor warn")
}

func bindIgnorePorts(flags *pflag.FlagSet, devices *[]string) {
	flags.StringSliceVar(devices, "ignore-ports", nil, "network devices to leave alone, such as mlx5_0")
}

func bindMinPeerBandwidth(flags *pflag.FlagSet, floor *float64) {
	flags.Float64Var(floor, "min-peer-bandwidth", 0, "fail a direct path between two GPUs that carries fewer GB/s")
}

// bindHost binds the flags that say where a driver is, other than where the dynamic linker looks.
func bindHost(flags *pflag.FlagSet, host *driver.Host, mount string) {
	flags.StringVar(&host.Mount, "host-mount", mount, "where the host's root is mounted, to take the driver from there")
	flags.StringSliceVar(&host.DriverDirs, "driver-dirs",
		[]string{validator.DefaultDriverDir, "/home/kubernetes/bin/nvidia"},
		"folders of the host, beside its root, that may hold the driver")
}

func bindTerminationLog(flags *pflag.FlagSet, path *string) {
	flags.StringVar(path, "termination-log", "/dev/termination-log",
		"file that gets the outcome in one line, if it exists")
}

// handOn returns the arguments that give another process the values of some flags, where they were set.
func handOn(flags *pflag.FlagSet, names ...string) (args []string) {
	flags.Visit(func(flag *pflag.Flag) {
		value := flag.Value.String()
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			value = strings.Join(list.GetSlice(), ",")
		}
		if slices.Contains(names, flag.Name) {
			args = append(args, "--"+flag.Name+"="+value)
		}
	})
	return args
}

// fromEnv gives each flag that was not set the value of its variable, where that is not empty.
func (s System) fromEnv(flags *pflag.FlagSet, variableOf func(flag string) string) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		variable := variableOf(flag.Name)
		if value, _ := s.LookupEnv(variable); value != "" && !flag.Changed {
			if problem := flag.Value.Set(value); problem != nil {
				err = errors.Join(err, fmt.Errorf("%s is not a valid %s", variable, flag.Value.Type()))
			}
		}
	})
	return err
}
