module example.com/app

go 1.13

require example.com/sdk v0.0.0

replace example.com/sdk => ../sdk
