// Package gardener holds the rules for the worker pools of Gardener on AWS:
// what Gardener and its AWS extension refuse, and what they accept and AWS then does not.
//
// "provider-aws" in comments is github.com/gardener/gardener-extension-provider-aws at v1.76.2,
// and its functions are in pkg/apis/aws/validation or pkg/admission/validator.
package gardener

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/apis/gardener"
	"github.com/willrun/willrun/internal/rules"
)

// Rules lists the rules of this package.
var Rules = []*rules.Rule{
	iopsNotPositive, io1WithoutIOPS, throughputNotPositive, unknownDataVolume, dataVolumeTunedTwice,
	profileNameOrARN, emptyProfileName, emptyProfileARN, partialNodeTemplate, negativeCapacity,

	badConfig, badProfile, badSnapshotID, badVirtualCapacity, badMetadataOptions, badCPUOptions,
	reservationConflict, badReservation, badInterface, interfaceTwice, efaOnlyPrimary, badPlacement, badMarketType,
	incompleteVolume, io1WithoutConfig, badZones, noInfrastructureConfig, notInProfile, incompleteWorkerPool,
	badPool, badPoolSetting, badVolume, zonesChanged, changedInPlace,

	io2WithoutIOPS, outsideEBSRange, throughputNotTaken, iopsNotTaken, iopsAboveSize, throughputAboveIOPS,
	templateUnusable, negativeOtherCapacity,
}

var (
	providerPath = field.NewPath("spec", "provider")
	workersPath  = providerPath.Child("workers")
	poolsPath    = field.NewPath("spec", "pools")
)

// config is a WorkerConfig with the pool that it tunes.
type config struct {
	// WorkerConfig is empty for a pool that has none.
	*gardener.WorkerConfig
	at *field.Path
	// pool is nil for a WorkerConfig on its own.
	pool   *gardener.Pool
	poolAt *field.Path
}

// awsPools calls check for each pool of a Shoot or Worker on AWS.
func awsPools(p *rules.Pass, check func(*gardener.Pool, *field.Path)) {
	switch object := p.Object.(type) {
	case *gardener.Shoot:
		if object.Spec.Provider.Type == gardener.AWS {
			for i := range object.Spec.Provider.Workers {
				check(&object.Spec.Provider.Workers[i].Pool, workersPath.Index(i))
			}
		}
	case *gardener.Worker:
		if object.Spec.Type == gardener.AWS {
			for i := range object.Spec.Pools {
				check(&object.Spec.Pools[i].Pool, poolsPath.Index(i))
			}
		}
	}
}

// forConfigs adapts a check of a WorkerConfig, wherever it is written.
func forConfigs(check func(*rules.Pass, config)) func(*rules.Pass) {
	return func(p *rules.Pass) {
		if lone, ok := p.Object.(*gardener.LoneWorkerConfig); ok {
			check(p, config{WorkerConfig: &lone.WorkerConfig})
		}
		awsPools(p, func(pool *gardener.Pool, at *field.Path) {
			c := config{pool.ProviderConfig.Value(), at.Child("providerConfig"), pool, at}
			if pool.ProviderConfig == nil {
				c.WorkerConfig = &gardener.WorkerConfig{}
			}
			if c.WorkerConfig != nil {
				check(p, c)
			} else {
				checkReadablePart(p, c, check)
			}
		})
	}
}

// shootPool is a pool with its Shoot.
type shootPool struct {
	*gardener.ShootPool
	at    *field.Path
	shoot *gardener.Shoot
}

// forShootPools adapts a check of each pool of a Shoot on AWS.
func forShootPools(check func(*rules.Pass, shootPool)) func(*rules.Pass) {
	return rules.For(func(p *rules.Pass, shoot *gardener.Shoot) {
		if shoot.Spec.Provider.Type != gardener.AWS {
			return
		}
		for i := range shoot.Spec.Provider.Workers {
			check(p, shootPool{&shoot.Spec.Provider.Workers[i], workersPath.Index(i), shoot})
		}
	})
}
