module quantities

go 1.21
