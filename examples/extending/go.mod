module extending

go 1.26

require engram v0.0.0

require (
	github.com/agnivade/levenshtein v1.2.1 // indirect
	github.com/go-python/gpython v0.2.0 // indirect
	github.com/google/go-cmp v0.6.0 // indirect
	golang.org/x/text v0.41.0 // indirect
)

replace engram => ../..
