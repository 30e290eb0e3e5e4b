package rules

import (
	"errors"
	"fmt"
)

// Validate reports what makes the ruleset unplayable, if anything.
func (r *Ruleset) Validate() error {
	if r.Width < 1 || r.Width > MaxSide || r.Height < 1 || r.Height > MaxSide {
		return fmt.Errorf("the field is %d×%d, but width and height must be from 1 to %d", r.Width, r.Height, MaxSide)
	}
	if len([]rune(r.Columns)) < r.Width {
		return errors.New("columns has fewer letters than the field has columns")
	}
	return nil
}
