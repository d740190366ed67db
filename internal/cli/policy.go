package cli

import (
	"cmp"
	"errors"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/willrun/willrun/api/v1alpha1"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/policy"
)

func bindPolicy(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "policy", "", "Policy file (default "+policy.DefaultFile+", if there is one)")
}

// loadPolicy returns the policy in a file, or in .willrun.yaml when path is "". It is never nil.
func loadPolicy(path string) (*v1alpha1.PolicySpec, error) {
	loaded, err := policy.Load(cmp.Or(path, policy.DefaultFile), engine.RuleNames())
	if path == "" && errors.Is(err, fs.ErrNotExist) {
		return &v1alpha1.PolicySpec{}, nil
	} else if err != nil {
		return nil, err
	}
	return &loaded.Spec, nil
}
